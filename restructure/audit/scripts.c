/* Content that a crawler without scripts would miss. */
#include "restructure/audit/checks.h"

static bool has_script_text(const SgAudit *audit, uint32_t page) {
    return audit->urls[page].rendering == SG_RENDERED_TEXT;
}

static int compare_templates(const void *a, const void *b, void *urls) {
    const SgUrlRecord *left = (SgUrlRecord *)urls + *(const uint32_t *)a;
    const SgUrlRecord *right = (SgUrlRecord *)urls + *(const uint32_t *)b;
    return (left->script_template > right->script_template) -
           (left->script_template < right->script_template);
}

/* The cause lies in the template, so each gives one finding. */
void sg_check_script_only_text(SgAudit *audit) {
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t page = 0; page < audit->page_count; page++)
        if (has_script_text(audit, page) && audit->audited[page] && audit->shown[page])
            g_array_append_val(found, page);
    g_array_sort_with_data(found, compare_templates, (void *)audit->urls); /* It is stable. */
    const uint32_t *pages = (uint32_t *)found->data;
    for (unsigned first = 0, end = 1; first < found->len; first = end++) {
        for (; end < found->len &&
               compare_templates(&pages[first], &pages[end], (void *)audit->urls) == 0;
             end++)
            sg_audit_add_related(audit, pages[end], NULL);
        uint32_t others = sg_audit_related_count(audit);
        if (others == 0)
            sg_audit_report(audit, pages[first],
                            "its main text is there only once scripts have run");
        else
            sg_audit_report(
                audit, pages[first],
                "its main text is there only once scripts have run, as on %u other page%s", others,
                sg_plural(others));
    }
}

/* Each node's depth over the links as they were served, in a new array; NULL if all links were. */
static uint32_t *depths_without_scripts(const SgAudit *audit) {
    const SgSite *site = audit->site;
    g_autofree bool *by_script = g_new(bool, site->links->count + 1);
    bool has_any = false;
    for (size_t i = 0; i < site->links->count; i++)
        has_any |= by_script[i] = site->links->items[i].by_script;
    if (!has_any)
        return NULL;
    uint32_t node_count = site->graph->node_count;
    g_autofree uint32_t *nodes = g_new(uint32_t, site->url_count);
    for (uint32_t url = 0; url < site->url_count; url++) {
        uint32_t landing = sg_url_landing(audit->urls, url);
        nodes[url] = landing < node_count ? landing : SG_NONE;
    }
    g_autoptr(SgGraph) graph = sg_graph_of_links(site->links, nodes, nodes, node_count, by_script);
    return sg_graph_depths(graph, site->start, NULL);
}

/* A page whose text needs scripts too is in the finding on that. */
void sg_check_script_only_links(SgAudit *audit) {
    g_autofree uint32_t *depths = depths_without_scripts(audit);
    g_autofree uint32_t *usual =
        depths ? sg_graph_depths(audit->site->graph, audit->site->start, NULL) : NULL;
    uint32_t first = SG_NONE;
    for (uint32_t page = 0; depths && page < audit->site->graph->node_count; page++) {
        if (depths[page] != SG_NONE || usual[page] == SG_NONE || has_script_text(audit, page) ||
            !audit->audited[page] || !audit->shown[page])
            continue;
        if (first == SG_NONE)
            first = page;
        else
            sg_audit_add_related(audit, page, NULL);
    }
    uint32_t others = sg_audit_related_count(audit);
    if (others > 0)
        sg_audit_report(audit, first,
                        "only links that scripts add lead to it, and to %u other page%s", others,
                        sg_plural(others));
    else if (first != SG_NONE)
        sg_audit_report(audit, first, "only links that scripts add lead to it");
}
