/* Links to a part of a page that is not there. */
#include "restructure/audit/checks.h"

/* Fragments that are not meant as ids: script routes and parameters, text fragments, and common
 * placeholders. */
static bool names_no_element(const char *fragment) {
    static const char *const placeholders[] = {"0", "_", ";", NULL};
    return strchr("/!?", fragment[0]) || strchr(fragment, '=') ||
           g_ascii_strcasecmp(fragment, "top") == 0 || g_strv_contains(placeholders, fragment);
}

/* Source listings take "10-20" or "L10-L20" for the lines from the first to the second. */
static bool is_line_range(const SgPageContent *page, const char *fragment) {
    size_t length = strspn(fragment, "L0123456789");
    const char *last = fragment + length + 1;
    if (fragment[length] != '-' || last[strspn(last, "L0123456789")] != '\0')
        return false;
    g_autofree char *first = g_strndup(fragment, length);
    return sg_id_set_contains(page->ids, first);
}

static uint64_t broken_fragment_key(const SgAudit *audit, const SgLink *link, const void *data) {
    (void)data;
    uint32_t target = link->fragment ? sg_url_landing(audit->urls, link->target) : SG_NONE;
    if (target >= audit->page_count || audit->forwards[target])
        return SG_NO_FAULT;
    const SgPageContent *page = &audit->input->content->pages[target];
    const char *fragment = audit->site->links->texts[link->fragment];
    bool is_built_by_scripts = page->words == 0;
    if (is_built_by_scripts || sg_id_set_contains(page->ids, fragment) ||
        names_no_element(fragment) || is_line_range(page, fragment))
        return SG_NO_FAULT;
    /* A template's "skip to content" link points into each page itself, but counts as one fault. */
    return (uint64_t)(target == link->source ? audit->page_count : target) << 32 | link->fragment;
}

static void report_fragment(SgAudit *audit, const SgLink *first, uint64_t key) {
    const char *fragment = audit->site->links->texts[first->fragment];
    uint32_t count = sg_audit_related_count(audit);
    SgFinding *finding = sg_audit_report(audit, sg_url_landing(audit->urls, first->target),
                                         "nothing is named #%s; linked %s %u page%s", fragment,
                                         key >> 32 == audit->page_count ? "within" : "from", count,
                                         sg_plural(count));
    finding->url = sg_audit_text(audit, "%s#%s", finding->url, fragment);
    finding->subject = sg_audit_text(
        audit, "the link to %s#%s",
        key >> 32 == audit->page_count ? "" : sg_audit_path(audit, finding->page), fragment);
}

void sg_check_fragments(SgAudit *audit) {
    sg_audit_group_links(audit, audit->site->links, broken_fragment_key, NULL, report_fragment);
}
