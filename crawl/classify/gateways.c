#include "crawl/classify/gateways.h"

#include "page/page.h"

enum { FEWEST_BEHIND_A_SURE_TOOL = 10, FEWEST_VIEWS_OF_A_TEMPLATE = 3 };

typedef enum { UNREACHED, LINKED, REACHED } Reach;

/* For each URL, whether links of pages lead to it from the roots; REACHED if it is a page. */
static uint8_t *find_reach(SgEvidence *evidence, const GArray *roots) {
    uint8_t *reach = g_new0(uint8_t, evidence->builder->urls->len + 1);
    g_autoptr(GArray) stack = g_array_copy((GArray *)roots);
    while (stack->len > 0) {
        uint32_t url = g_array_index(stack, uint32_t, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        const SgUrlRecord *record = sg_evidence_record(evidence, url);
        if (reach[url])
            continue;
        reach[url] = record->kind == SG_URL_PAGE ? REACHED : LINKED;
        if (record->redirect != SG_NONE)
            g_array_append_val(stack, record->redirect);
        const SgLink *end;
        for (const SgLink *link = sg_evidence_links(evidence, url, &end);
             reach[url] == REACHED && link < end; link++)
            if (!reach[link->target])
                g_array_append_val(stack, link->target);
    }
    return reach;
}

/* A new set of the pages that a view links to outside its menus. */
static GHashTable *pages_behind(SgEvidence *evidence, uint32_t view, const uint8_t *reach) {
    GHashTable *pages = g_hash_table_new(NULL, NULL);
    const SgLink *end;
    for (const SgLink *link = sg_evidence_links(evidence, view, &end); link < end; link++) {
        uint32_t page = sg_evidence_page(evidence, link->target);
        if (page != SG_NONE && (!reach[page] || !(link->flags & SG_LINK_IN_TEMPLATE)))
            g_hash_table_add(pages, GUINT_TO_POINTER(page));
    }
    return pages;
}

/* A single unreached page in a list of backlinks is just an orphan, as is a help page that every
 * view links to. Neither makes the view a gateway. */
static bool is_gateway(SgEvidence *evidence, uint32_t view, GHashTable *pages, const uint8_t *reach,
                       const uint32_t *view_counts) {
    unsigned hidden = 0, hidden_and_rare = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, pages);
    for (void *key; g_hash_table_iter_next(&iterator, &key, NULL);) {
        uint32_t page = GPOINTER_TO_UINT(key);
        hidden += !reach[page];
        hidden_and_rare += !reach[page] && view_counts[page] < FEWEST_VIEWS_OF_A_TEMPLATE;
    }
    unsigned all = g_hash_table_size(pages);
    if (sg_evidence_facts(evidence, view)->verdict == SG_VERDICT_SURE_TOOL)
        return hidden >= FEWEST_BEHIND_A_SURE_TOOL && 2 * hidden >= all;
    return (hidden > 1 || hidden_and_rare > 0) && 5 * hidden >= all;
}

GArray *sg_find_gateways(SgEvidence *evidence, const GArray *roots, const GArray *views) {
    g_autofree uint8_t *reach = find_reach(evidence, roots);
    g_autofree uint32_t *view_counts = g_new0(uint32_t, evidence->builder->urls->len + 1);
    g_autoptr(GPtrArray) behind =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    for (unsigned i = 0; i < views->len; i++) {
        g_ptr_array_add(behind, pages_behind(evidence, g_array_index(views, uint32_t, i), reach));
        GHashTableIter pages;
        g_hash_table_iter_init(&pages, behind->pdata[i]);
        for (void *page; g_hash_table_iter_next(&pages, &page, NULL);)
            view_counts[GPOINTER_TO_UINT(page)]++;
    }
    GArray *gateways = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (unsigned i = 0; i < views->len; i++) {
        uint32_t view = g_array_index(views, uint32_t, i);
        if (reach[view] == LINKED &&
            sg_evidence_facts(evidence, view)->verdict != SG_VERDICT_TOOL_NAMESPACE &&
            is_gateway(evidence, view, behind->pdata[i], reach, view_counts))
            g_array_append_val(gateways, view);
    }
    return gateways;
}
