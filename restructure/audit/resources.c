/* Images, styles, scripts, fonts and media that are missing, insecure or heavy. */
#include "graph/resources.h"
#include "restructure/audit/checks.h"
#include "restructure/audit/grouping.h"

enum { MAX_IMAGE_BYTES = 500 * 1000 };

/* A use by a page itself, or by one of its style sheets. */
typedef struct {
    SgUse use;
    const char *sheet; /* Or NULL. */
} Use;

typedef bool IsFaulty(const SgAudit *audit, const SgUse *use);

typedef struct {
    SgAudit *audit;
    IsFaulty *is_faulty;
    GHashTable *by_sheet; /* Arrays of the faulty Uses in it, and in those that it imports. */
    GArray *mentions;     /* The `data` of each is an SgUse. */
} Search;

static void search_clear(Search *search) {
    g_hash_table_unref(search->by_sheet);
    g_array_unref(search->mentions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static void search_sheet(Search *search, const char *url, GHashTable *seen, GArray *found) {
    const SgResource *sheet = sg_site_resource(search->audit->site, url);
    if (!sheet || !g_hash_table_add(seen, (void *)sheet))
        return;
    const char *lists[] = {sheet->imports, sheet->uses};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        bool is_import = i == 0;
        g_auto(GStrv) urls = g_strsplit(lists[i], " ", -1);
        for (char **next = urls; *next; next++) {
            Use use = {{*next, .type = is_import ? SG_REFERENCE_STYLE : sg_type_of_css_url(*next),
                        .is_in_css = !is_import},
                       sg_audit_short_address(search->audit, sheet->url)};
            if (search->is_faulty(search->audit, &use.use)) {
                use.use.url = sg_audit_text(search->audit, "%s", *next);
                g_array_append_val(found, use);
            }
            if (is_import)
                search_sheet(search, *next, seen, found);
        }
    }
}

static void add_faults_of_sheet(Search *search, uint32_t page, const char *url) {
    GArray *found = g_hash_table_lookup(search->by_sheet, url);
    if (!found) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        search_sheet(search, url, seen, found = g_array_new(FALSE, FALSE, sizeof(Use)));
        g_hash_table_insert(search->by_sheet, (char *)url, found);
    }
    for (guint i = 0; i < found->len; i++) {
        const Use *use = &g_array_index(found, Use, i);
        g_array_append_vals(search->mentions, &(SgMention){use->use.url, {.url = page}, use}, 1);
    }
}

/* The sizes of one picture have their fault from one cause, so only the first counts. */
static void search_page(Search *search, uint32_t page) {
    const SgPageFacts *facts = &search->audit->input->facts->pages[page];
    bool has_fault_in_element = false;
    for (const SgUse *use = facts->uses; use < facts->uses + facts->use_count; use++) {
        has_fault_in_element &= use->shares_element;
        if (use->type == SG_REFERENCE_ALTERNATE)
            continue;
        if (!has_fault_in_element && search->is_faulty(search->audit, use)) {
            SgMention mention = {use->url, {page, .written = use->written}, use};
            g_array_append_val(search->mentions, mention);
            has_fault_in_element = true;
        }
        if (use->type == SG_REFERENCE_STYLE)
            add_faults_of_sheet(search, page, use->url);
    }
}

static Search search_pages(SgAudit *audit, IsFaulty *is_faulty, bool only_secure) {
    Search search = {
        audit, is_faulty,
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref),
        g_array_new(FALSE, FALSE, sizeof(SgMention))};
    for (uint32_t page = 0; page < audit->page_count; page++) {
        const SgPageFacts *facts = &audit->input->facts->pages[page];
        bool is_secure =
            g_str_has_prefix(audit->urls[page].url, "https:") && !facts->upgrades_requests;
        if (facts->use_count > 0 && (is_secure || !only_secure))
            search_page(&search, page);
    }
    return search;
}

static const char *noun_of(const SgUse *use) {
    static const char *const nouns[] = {
        [SG_REFERENCE_IMAGE] = "image",       [SG_REFERENCE_ICON] = "icon",
        [SG_REFERENCE_STYLE] = "style sheet", [SG_REFERENCE_SCRIPT] = "script",
        [SG_REFERENCE_FONT] = "font",         [SG_REFERENCE_MEDIA] = "media file"};
    return nouns[use->type];
}

/* Only the uses in style sheets lack their spelling, and those are part of a Use. */
static SgFinding *report_resource(SgAudit *audit, const SgMention *first, const char *fault) {
    const SgUse *use = first->data;
    const char *sheet = use->written ? NULL : ((const Use *)first->data)->sheet;
    g_autofree char *place = g_strconcat(sheet ? " in " : "", sheet, NULL);
    uint32_t count = sg_audit_related_count(audit);
    SgFinding *finding = sg_audit_report_address(audit, first->page.url, first->address,
                                                 "this %s%s %s; used by %u page%s", noun_of(use),
                                                 place, fault, count, sg_plural(count));
    finding->subject = sg_audit_text(audit, "the %s %s%s", noun_of(use),
                                     sg_audit_short_address(audit, first->address), place);
    return finding;
}

static bool is_broken(const SgAudit *audit, const SgUse *use) {
    const SgResource *resource = sg_site_resource(audit->site, use->url);
    return resource && (resource->kind == SG_URL_BROKEN || resource->kind == SG_URL_REDIRECT);
}

static void report_broken(SgAudit *audit, const SgMention *first) {
    const SgResource *resource = sg_site_resource(audit->site, first->address);
    bool is_in_doubt = resource->is_uncertain || sg_status_is_inconclusive(resource->status);
    g_autofree char *fault = g_strdup_printf(
        "%s (%s)", is_in_doubt ? "could not be checked" : "does not load",
        resource->kind == SG_URL_REDIRECT ? "its redirects never end" : resource->reason);
    SgFinding *finding = report_resource(audit, first, fault);
    bool is_elsewhere = *sg_audit_short_address(audit, resource->url) != '/';
    const SgUse *use = first->data;
    if (use->type == SG_REFERENCE_ICON || (is_in_doubt && (is_elsewhere || resource->status < 500)))
        finding->severity = SG_SEVERITY_NOTICE;
    else if (is_in_doubt || is_elsewhere || use->is_in_css)
        finding->severity = SG_SEVERITY_WARNING;
}

void sg_check_broken_resources(SgAudit *audit) {
    g_auto(Search) search = search_pages(audit, is_broken, false);
    sg_audit_group_mentions(audit, search.mentions, report_broken);
}

/* A browser picks a size that suits the screen among the candidates of a `srcset`. */
static bool is_large_image(const SgAudit *audit, const SgUse *use) {
    const SgResource *resource = use->type == SG_REFERENCE_IMAGE && !use->is_candidate
                                     ? sg_site_resource(audit->site, use->url)
                                     : NULL;
    return resource && resource->kind == SG_URL_FILE && resource->size > MAX_IMAGE_BYTES;
}

static void report_large_image(SgAudit *audit, const SgMention *first) {
    uint64_t size = sg_site_resource(audit->site, first->address)->size;
    g_autofree char *fault = g_strdup_printf("has %" G_GUINT64_FORMAT " kB", size / 1000);
    report_resource(audit, first, fault)->replacement = "a file of at most 500 kB, or a srcset";
}

void sg_check_large_images(SgAudit *audit) {
    g_auto(Search) search = search_pages(audit, is_large_image, false);
    sg_audit_group_mentions(audit, search.mentions, report_large_image);
}

static bool is_insecure(const SgUse *use) {
    return g_str_has_prefix(use->url, "http:");
}

/* Browsers try https for these, and block all others. */
static bool is_upgraded(const SgUse *use) {
    return use->type == SG_REFERENCE_MEDIA || use->type == SG_REFERENCE_ICON ||
           (use->type == SG_REFERENCE_IMAGE && !use->is_candidate);
}

static bool is_blocked_content(const SgAudit *audit G_GNUC_UNUSED, const SgUse *use) {
    return is_insecure(use) && !is_upgraded(use);
}

static bool is_upgraded_content(const SgAudit *audit G_GNUC_UNUSED, const SgUse *use) {
    return is_insecure(use) && is_upgraded(use);
}

void sg_check_mixed_content(SgAudit *audit) {
    g_auto(Search) blocked = search_pages(audit, is_blocked_content, true);
    sg_audit_report_mentions(audit, blocked.mentions,
                             (SgPageFault){"browsers block a file that is loaded over http",
                                           "the http address", .severity = SG_SEVERITY_ERROR});
    g_auto(Search) upgraded = search_pages(audit, is_upgraded_content, true);
    sg_audit_report_mentions(audit, upgraded.mentions,
                             (SgPageFault){"an image or a recording is loaded over http",
                                           "the http address", .severity = SG_SEVERITY_WARNING});
}
