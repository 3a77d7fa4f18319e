#include "api/migration/check/page_edits.h"

#include "restructure/diff/redirect_chain.h"

static const char *name_of(const SgVersion *version, uint32_t url) {
    return version->paths[url] ? version->paths[url] : version->urls[url].url;
}

/* The URL of the new version at the old address of `page`. SG_NONE if it was not requested. */
static uint32_t answer_at_old_path(const SgPairing *pairing, uint32_t page) {
    const SgVersion *new = pairing->new;
    uint32_t url = sg_version_find_or_alias(new, pairing->old->paths[page]);
    return url != SG_NONE && new->urls[url].kind != SG_URL_SKIPPED ? url : SG_NONE;
}

/* Whether the plan gives the old address of `page` to another page, and that was built. */
static bool is_address_reused(const SgInspection *inspection, uint32_t page) {
    uint32_t occupant = sg_run_page_at(inspection->run, inspection->pairing->old->urls[page].url);
    return occupant != SG_NONE && inspection->built[occupant] != SG_NONE &&
           inspection->built[occupant] == sg_page_at_planned_path(inspection, occupant);
}

/* The old address of `page` should redirect to the new page `target`. `if_there` is the verdict
 * for one that still shows a page. */
static void check_redirect(SgInspection *inspection, uint32_t page, uint32_t target,
                           SgVerdict if_there) {
    const SgVersion *new = inspection->pairing->new;
    const char *path = inspection->pairing->old->paths[page];
    uint32_t url = answer_at_old_path(inspection->pairing, page);
    if (url == SG_NONE || is_address_reused(inspection, page)) {
        inspection->unrequested_urls += url == SG_NONE;
        sg_inspection_pass(inspection, SG_VERDICT_DONE);
        return;
    }
    SgRedirectChain route = sg_redirect_chain_from(new->urls, url);
    bool arrives = target != SG_NONE && sg_version_landing(new, url) == target;
    if (route.end == SG_NONE)
        sg_inspection_fault(inspection, SG_VERDICT_DIFFERENT, "%s redirects in a loop", path);
    else if (new->urls[url].kind == SG_URL_COPY)
        sg_inspection_fault(inspection, SG_VERDICT_DIFFERENT,
                            "%s shows a copy, and does not redirect", path);
    else if (arrives && route.temporary)
        sg_inspection_fault(inspection, SG_VERDICT_DIFFERENT, "%s redirects with %u, not 301", path,
                            route.temporary);
    else if (arrives)
        sg_inspection_pass(inspection, SG_VERDICT_DONE);
    else if (route.hops > 0)
        sg_inspection_fault(inspection, SG_VERDICT_DIFFERENT, "%s redirects to %s", path,
                            name_of(new, route.end));
    else if (sg_version_serves(new, url))
        sg_inspection_fault(inspection, if_there, "%s is still there", path);
    else
        sg_inspection_fault(inspection, SG_VERDICT_DIFFERENT, "%s does not redirect (%s)", path,
                            new->urls[url].reason);
}

/* For an old page that should be gone. Returns false, without a verdict, if it seems to be. */
static bool report_survivor(SgInspection *inspection, uint32_t page, uint32_t successor) {
    const SgPairing *pairing = inspection->pairing;
    const SgPageMatch *match = &pairing->matches[page];
    const char *path = pairing->old->paths[page];
    uint32_t partner = pairing->old->partners[page];
    if (pairing->old->unknown[page])
        sg_inspection_fault(inspection, SG_VERDICT_NOT_CRAWLED, "the crawl did not reach %s", path);
    else if (match->basis == SG_BY_PATH && !is_address_reused(inspection, page))
        sg_inspection_fault(inspection, SG_VERDICT_MISSING, "%s is still there", path);
    else if ((match->basis == SG_BY_CONTENT || match->basis == SG_BY_TITLE) && !match->is_guess &&
             partner != successor && sg_pairing_is_best_match(pairing, page))
        sg_inspection_fault(inspection, SG_VERDICT_DIFFERENT, "%s has moved to %s", path,
                            pairing->new->paths[partner]);
    else
        return false;
    return true;
}

static void check_removal(SgInspection *inspection, uint32_t page) {
    if (report_survivor(inspection, page, SG_NONE))
        return;
    const SgVersion *new = inspection->pairing->new;
    uint32_t url = answer_at_old_path(inspection->pairing, page);
    if (url == SG_NONE || sg_url_has_failed(new->urls, url) || is_address_reused(inspection, page))
        sg_inspection_pass(inspection, SG_VERDICT_DONE);
    else
        check_redirect(inspection, page, SG_NONE, SG_VERDICT_MISSING);
}

static void check_merger(SgInspection *inspection, uint32_t page, uint32_t successor) {
    uint32_t target = inspection->built[successor];
    if (report_survivor(inspection, page, target))
        return;
    if (target == SG_NONE)
        sg_inspection_miss(inspection, successor, SG_VERDICT_DIFFERENT);
    else
        check_redirect(inspection, page, target, SG_VERDICT_MISSING);
}

static void check_title(SgInspection *inspection, uint32_t page) {
    const SgVersion *old = inspection->pairing->old, *new = inspection->pairing->new;
    const char *planned = sg_site_editor_record(inspection->run->editor, page)->title;
    uint32_t built = inspection->built[page];
    const char *title = new->urls[built].title;
    bool is_unchanged = page < old->page_count && g_str_equal(title, old->urls[page].title);
    if (is_unchanged ? g_str_equal(title, planned) : sg_text_has_words(title, planned))
        sg_inspection_pass(inspection, SG_VERDICT_DONE);
    else
        sg_inspection_fault(inspection, is_unchanged ? SG_VERDICT_MISSING : SG_VERDICT_DIFFERENT,
                            "%s has the title \"%s\"", new->paths[built], title);
}

/* For a page that was to be moved or added, and exists. */
static void check_address(SgInspection *inspection, uint32_t page) {
    const SgVersion *old = inspection->pairing->old, *new = inspection->pairing->new;
    uint32_t built = inspection->built[page];
    bool is_old = page < old->page_count;
    g_autofree char *planned = sg_planned_path(inspection, page);
    if (built == sg_page_at_planned_path(inspection, page)) {
        if (is_old)
            check_redirect(inspection, page, built, SG_VERDICT_DIFFERENT);
        else
            check_title(inspection, page);
    } else if (is_old && inspection->pairing->matches[page].basis == SG_BY_PATH) {
        sg_inspection_fault(inspection, SG_VERDICT_MISSING, "%s has not moved", old->paths[page]);
    } else {
        sg_inspection_fault(inspection, SG_VERDICT_DIFFERENT, "%s is at %s instead", planned,
                            new->paths[built]);
    }
}

void sg_check_page_edit(SgInspection *inspection, const SgEdit *edit) {
    uint32_t page = edit->page, now = sg_site_editor_page(inspection->run->editor, page);
    bool is_old = page < inspection->pairing->old->page_count;
    if (now != page) {
        if (!is_old || (edit->kind != SG_EDIT_REMOVE && edit->kind != SG_EDIT_MERGE))
            return;
        if (now == SG_NONE)
            check_removal(inspection, page);
        else
            check_merger(inspection, page, now);
    } else if (inspection->built[page] == SG_NONE) {
        sg_inspection_miss(inspection, page, is_old ? SG_VERDICT_DIFFERENT : SG_VERDICT_MISSING);
    } else if (edit->kind == SG_EDIT_TITLE) {
        check_title(inspection, page);
    } else {
        check_address(inspection, page);
    }
}
