/* Pages that are the only way to many others. */
#include "metrics/structure.h"
#include "restructure/audit/checks.h"

enum {
    LEAST_MENU_PAGES = 3,
    LEAST_BEHIND = 10,
    LEAST_PERCENT_BEHIND = 1,
    /* A page is left out if the one before it guards hardly more: a chain is one finding. */
    LEAST_PERCENT_MORE = 25,
};

/* The dominator tree in preorder, so that the pages behind each follow it at once. */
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

/* The front page of a section is meant to be the way in, if most of the other pages link to it. */
static bool is_in_menu(int64_t inlinks, uint32_t behind, uint32_t page_count) {
    int64_t from_outside = inlinks - behind;
    return from_outside >= LEAST_MENU_PAGES && 2 * from_outside >= page_count - behind;
}

void sg_check_bottlenecks(SgAudit *audit) {
    uint32_t count = audit->site->graph->node_count, start = audit->site->start;
    g_autofree uint32_t *dominators = sg_dominators(audit->site->graph, start, &audit->error);
    if (!dominators)
        return;
    g_autoptr(GArray) array = preorder(dominators, count, start);
    const uint32_t *order = (uint32_t *)array->data;
    g_autofree uint32_t *behind = g_new0(uint32_t, count);
    g_autofree uint32_t *at_stake = g_new0(uint32_t, count); /* Those of them that are audited. */
    for (guint i = array->len; i-- > 1;) {
        behind[dominators[order[i]]] += behind[order[i]] + 1;
        at_stake[dominators[order[i]]] += at_stake[order[i]] + audit->audited[order[i]];
    }

    uint64_t least = MAX(LEAST_BEHIND, (uint64_t)count * LEAST_PERCENT_BEHIND / 100);
    const SgCell *inlinks = sg_table_cells(audit->input->pages, "inlinks");
    g_autofree bool *is_narrow = g_new0(bool, count);
    for (guint i = 1; i < array->len; i++) {
        uint32_t page = order[i], before = dominators[page];
        is_narrow[page] =
            at_stake[page] >= least && !is_in_menu(inlinks[page].integer, behind[page], count);
        uint64_t least_more = MAX(least, (uint64_t)behind[page] * LEAST_PERCENT_MORE / 100);
        if (!is_narrow[page] || (is_narrow[before] && behind[before] - behind[page] < least_more))
            continue;
        for (uint32_t k = 1; k <= behind[page]; k++)
            if (audit->audited[order[i + k]])
                sg_audit_relate(audit, order[i + k], NULL);
        sg_audit_report(audit, page, "the only way to %u pages", at_stake[page]);
    }
}
