#include "metrics/migration/listings.h"

#include <math.h>

enum { LEAST_ENTRIES = 3 };
static const double LEAST_SHARE_OF_ENTRIES = 0.7;

typedef struct {
    const SgPairing *pairing;
    const SgGraph *old;
    const SgGraph *new;
    uint32_t *gainers; /* For each new page: how many pages have more links to it than before. */
} Graphs;

static uint32_t count_links(const SgGraph *graph, uint32_t source, uint32_t target) {
    uint32_t edge =
        source < graph->node_count ? sg_graph_find_edge(graph, source, target) : SG_NONE;
    return edge == SG_NONE ? 0 : graph->weight[edge];
}

static bool is_in_menu(const SgGraph *graph, uint32_t page) {
    return sg_graph_outdegree(sg_graph_reversed(graph), page) > graph->node_count / 2;
}

/* How many links to `page` a page has for no other reason than the site's menus. */
static uint32_t count_menu_links(const SgGraph *graph, uint32_t page) {
    const SgGraph *reversed = sg_graph_reversed(graph);
    uint32_t least = UINT32_MAX;
    for (uint32_t edge = reversed->first[page]; edge < reversed->first[page + 1]; edge++)
        least = MIN(least, reversed->weight[edge]);
    return is_in_menu(graph, page) ? least : 0;
}

static bool is_in_both_graphs(const Graphs *graphs, uint32_t old_page) {
    return sg_pairing_continues(graphs->pairing, old_page) &&
           graphs->pairing->old->partners[old_page] < graphs->new->node_count;
}

/* A new array of the remaining pages that `listing` links to, and that link back to it. */
static GArray *entries_of(const Graphs *graphs, uint32_t listing) {
    const SgGraph *old = graphs->old;
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t menu_links = count_menu_links(old, listing);
    for (uint32_t edge = old->first[listing]; edge < old->first[listing + 1]; edge++) {
        uint32_t page = old->target[edge];
        if (is_in_both_graphs(graphs, page) && !is_in_menu(old, page) &&
            count_links(old, page, listing) > menu_links)
            g_array_append_val(entries, page);
    }
    return entries;
}

/* Pages that link to each other, as the sizes of a product do, are peers of the page that is gone,
 * and not its entries. A few of them are enough to tell. */
static bool are_peers(const SgGraph *graph, const GArray *pages) {
    guint count = MIN(pages->len, 32U), linked = 0;
    for (guint i = 0; i < count; i++)
        for (guint k = 0; k < count; k++)
            linked += count_links(graph, g_array_index(pages, uint32_t, i),
                                  g_array_index(pages, uint32_t, k)) > 0;
    return 2 * linked > count * (count - 1);
}

/* Appends the new pages to which `old_page` now has more links than it had. */
static void append_gained_targets(const Graphs *graphs, uint32_t old_page, GArray *targets) {
    const SgGraph *new = graphs->new;
    uint32_t source = graphs->pairing->old->partners[old_page];
    for (uint32_t edge = new->first[source]; edge < new->first[source + 1]; edge++) {
        uint32_t former_target = graphs->pairing->new->partners[new->target[edge]];
        if (new->weight[edge] > count_links(graphs->old, old_page, former_target))
            g_array_append_val(targets, new->target[edge]);
    }
}

static uint32_t *count_gainers(const Graphs *graphs) {
    uint32_t *gainers = g_new0(uint32_t, graphs->new->node_count + 1);
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t page = 0; page < graphs->old->node_count; page++) {
        if (is_in_both_graphs(graphs, page))
            append_gained_targets(graphs, page, g_array_set_size(targets, 0));
        for (; targets->len > 0; targets->len--)
            gainers[g_array_index(targets, uint32_t, targets->len - 1)]++;
    }
    return gainers;
}

/* What most of the site gained links to is a new item of the menu. */
static bool may_be_successor(const Graphs *graphs, uint32_t page) {
    const SgVersion *new = graphs->pairing->new;
    return graphs->gainers[page] <= graphs->new->node_count / 2 &&
           sg_version_is_principal(new, page) && !sg_version_is_copy(new, page) &&
           !sg_version_is_home(new, page);
}

/* The one page that most of the entries gained links to, or SG_NONE. */
static uint32_t successor_of(const Graphs *graphs, const GArray *entries) {
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < entries->len; i++)
        append_gained_targets(graphs, g_array_index(entries, uint32_t, i), targets);
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    unsigned enough = (unsigned)ceil(LEAST_SHARE_OF_ENTRIES * entries->len);
    uint32_t successor = SG_NONE;
    for (guint i = 0; i < targets->len; i++) {
        uint32_t page = g_array_index(targets, uint32_t, i);
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(votes, GUINT_TO_POINTER(page))) + 1;
        g_hash_table_insert(votes, GUINT_TO_POINTER(page), GUINT_TO_POINTER(count));
        if (count != enough || !may_be_successor(graphs, page))
            continue;
        if (successor != SG_NONE)
            return SG_NONE;
        successor = page;
    }
    return successor;
}

void sg_pair_listings(SgPairing *pairing) {
    const SgVersion *old = pairing->old;
    Graphs graphs = {pairing, old->graph, pairing->new->graph, NULL};
    for (uint32_t page = 0; page < old->graph->node_count; page++) {
        if (!sg_version_is_single(old, page) || old->unknown[page] || sg_version_is_copy(old, page))
            continue;
        g_autoptr(GArray) entries = entries_of(&graphs, page);
        if (entries->len < LEAST_ENTRIES || are_peers(old->graph, entries))
            continue;
        if (!graphs.gainers)
            graphs.gainers = count_gainers(&graphs);
        uint32_t successor = successor_of(&graphs, entries);
        if (successor != SG_NONE)
            sg_pairing_join(pairing, page, successor, SG_BY_ENTRIES);
    }
    g_free(graphs.gainers);
}
