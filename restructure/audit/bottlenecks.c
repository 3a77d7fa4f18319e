/* Bottlenecks: pages that dominate many others, that is, lie on every path to them from the start
 * page. */
#include "metrics/dominators.h"
#include "restructure/audit/checks.h"

enum {
    MIN_MENU_PAGES = 3,
    MIN_DOMINATED = 10,
    MIN_DOMINATED_PERCENT = 1,
    /* A page is not reported if its parent in the dominator tree is a bottleneck for hardly more
     * pages, so that a chain gives one finding. */
    MIN_EXTRA_PERCENT = 25,
};

/* The dominator tree in preorder, so that each page is directly followed by those it dominates. */
static GArray *preorder(const uint32_t *dominators, uint32_t count, uint32_t start) {
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(SgEdge));
    for (uint32_t page = 0; page < count; page++)
        if (dominators[page] != SG_NONE)
            g_array_append_vals(edges, &(SgEdge){dominators[page], page, 1}, 1);
    g_autoptr(SgGraph) tree = sg_graph_new(count, (SgEdge *)edges->data, edges->len);
    GArray *order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree uint32_t *stack = g_new(uint32_t, count);
    stack[0] = start;
    for (uint32_t height = 1; height > 0;) {
        uint32_t page = stack[--height];
        g_array_append_val(order, page);
        for (uint32_t edge = tree->first[page + 1]; edge-- > tree->first[page];)
            stack[height++] = tree->target[edge];
    }
    return order;
}

/* A page that most other pages link to is in the menu, and is the intended entrance to its
 * section. */
static bool is_in_menu(int64_t inlinks, uint32_t dominated, uint32_t page_count) {
    int64_t from_outside = inlinks - dominated;
    return from_outside >= MIN_MENU_PAGES && 2 * from_outside >= page_count - dominated;
}

void sg_check_bottlenecks(SgAudit *audit) {
    uint32_t count = audit->site->graph->node_count, start = audit->site->start;
    g_autofree uint32_t *dominators = sg_dominators(audit->site->graph, start);
    g_autoptr(GArray) array = preorder(dominators, count, start);
    const uint32_t *order = (uint32_t *)array->data;
    g_autofree uint32_t *dominated = g_new0(uint32_t, count);
    g_autofree uint32_t *dominated_audited = g_new0(uint32_t, count);
    for (guint i = array->len; i-- > 1;) {
        dominated[dominators[order[i]]] += dominated[order[i]] + 1;
        dominated_audited[dominators[order[i]]] +=
            dominated_audited[order[i]] + audit->audited[order[i]];
    }

    uint64_t min_dominated = MAX(MIN_DOMINATED, (uint64_t)count * MIN_DOMINATED_PERCENT / 100);
    const SgCell *inlinks = sg_table_cells(audit->input->pages, "inlinks");
    g_autofree bool *is_bottleneck = g_new0(bool, count);
    for (guint i = 1; i < array->len; i++) {
        uint32_t page = order[i], parent = dominators[page];
        is_bottleneck[page] = dominated_audited[page] >= min_dominated &&
                              !is_in_menu(inlinks[page].integer, dominated[page], count);
        uint64_t min_extra =
            MAX(min_dominated, (uint64_t)dominated[page] * MIN_EXTRA_PERCENT / 100);
        if (!is_bottleneck[page] ||
            (is_bottleneck[parent] && dominated[parent] - dominated[page] < min_extra))
            continue;
        for (uint32_t k = 1; k <= dominated[page]; k++)
            if (audit->audited[order[i + k]])
                sg_audit_add_related(audit, order[i + k], NULL);
        sg_audit_report(audit, page, "the only way to %u pages", dominated_audited[page]);
    }
}
