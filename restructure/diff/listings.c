#include "restructure/diff/listings.h"

#include "base/counts.h"

#include <math.h>

enum { MIN_ENTRIES = 3 };
static const double MIN_SHARE_OF_ENTRIES = 0.7;

/* The links of one version. */
typedef struct {
    const SgGraph *graph;
    uint32_t *menu_links; /* For each page: how many links to it the menus put on every page. */
} Links;

typedef struct {
    const SgPairing *pairing;
    Links old;
    Links new;
    uint32_t
        *new_inlinks; /* For each new page: how many pages have more links to it than before. */
} Graphs;

static Links links_of(const SgGraph *graph) {
    const SgGraph *reversed = sg_graph_reversed(graph);
    uint32_t *menu_links = g_new0(uint32_t, graph->node_count + 1);
    for (uint32_t page = 0; page < graph->node_count; page++) {
        if (!sg_is_linked_everywhere(graph, page))
            continue;
        menu_links[page] = UINT32_MAX;
        for (uint32_t edge = reversed->first[page]; edge < reversed->first[page + 1]; edge++) {
            uint32_t link = sg_graph_find_edge(graph, reversed->target[edge], page);
            menu_links[page] = MIN(menu_links[page], graph->weight[link]);
        }
    }
    return (Links){graph, menu_links};
}

/* Those of the menus are left out, as a new theme changes them on every page. */
static uint32_t count_links(const Links *links, uint32_t source, uint32_t target) {
    uint32_t edge = sg_graph_find_edge(links->graph, source, target);
    return edge == SG_NONE ? 0 : links->graph->weight[edge] - links->menu_links[target];
}

static bool is_in_both_graphs(const Graphs *graphs, uint32_t old_page) {
    return sg_pairing_is_best_match(graphs->pairing, old_page) &&
           graphs->pairing->old->partners[old_page] < graphs->new.graph->node_count;
}

/* A new array of the remaining pages that `listing` links to, and that link back to it. */
static GArray *entries_of(const Graphs *graphs, uint32_t listing) {
    const SgGraph *old = graphs->old.graph;
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t edge = old->first[listing]; edge < old->first[listing + 1]; edge++) {
        uint32_t page = old->target[edge];
        if (is_in_both_graphs(graphs, page) && graphs->old.menu_links[page] == 0 &&
            count_links(&graphs->old, page, listing) > 0)
            g_array_append_val(entries, page);
    }
    return entries;
}

/* Pages that link to each other, as the sizes of a product do, are peers of the page that is gone,
 * and not its entries. A few of them are enough to tell. */
static bool are_peers(const Links *links, const GArray *pages) {
    guint count = MIN(pages->len, 32U), linked = 0;
    for (guint i = 0; i < count; i++)
        for (guint k = 0; k < count; k++)
            linked += count_links(links, g_array_index(pages, uint32_t, i),
                                  g_array_index(pages, uint32_t, k)) > 0;
    return 2 * linked > count * (count - 1);
}

/* Appends the new pages to which `old_page` now has more links than it had. */
static void append_gained_targets(const Graphs *graphs, uint32_t old_page, GArray *targets) {
    const SgGraph *new = graphs->new.graph;
    uint32_t source = graphs->pairing->old->partners[old_page];
    for (uint32_t edge = new->first[source]; edge < new->first[source + 1]; edge++) {
        uint32_t former_target = graphs->pairing->new->partners[new->target[edge]];
        if (count_links(&graphs->new, source, new->target[edge]) >
            count_links(&graphs->old, old_page, former_target))
            g_array_append_val(targets, new->target[edge]);
    }
}

static uint32_t *count_new_inlinks(const Graphs *graphs) {
    uint32_t *new_inlinks = g_new0(uint32_t, graphs->new.graph->node_count + 1);
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t page = 0; page < graphs->old.graph->node_count; page++) {
        if (!is_in_both_graphs(graphs, page))
            continue;
        append_gained_targets(graphs, page, g_array_set_size(targets, 0));
        for (guint i = 0; i < targets->len; i++)
            new_inlinks[g_array_index(targets, uint32_t, i)]++;
    }
    return new_inlinks;
}

/* What most of the site gained links to is a new item of the menu. */
static bool may_be_successor(const Graphs *graphs, uint32_t page) {
    const SgVersion *new = graphs->pairing->new;
    return graphs->new_inlinks[page] <= graphs->new.graph->node_count / 2 &&
           sg_version_is_representative(new, page) && !sg_version_is_copy(new, page) &&
           !sg_version_is_home(new, page);
}

/* A new array of the pages that at least `min_votes` of the entries gained links to. */
static GArray *candidates_of(const Graphs *graphs, const GArray *entries, unsigned min_votes) {
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < entries->len; i++)
        append_gained_targets(graphs, g_array_index(entries, uint32_t, i), targets);
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < targets->len; i++) {
        uint32_t page = g_array_index(targets, uint32_t, i);
        unsigned count = sg_count_up(votes, GUINT_TO_POINTER(page));
        if (count == min_votes && may_be_successor(graphs, page))
            g_array_append_val(candidates, page);
    }
    return candidates;
}

/* The one page that most of the entries gained links to, or SG_NONE. A category and a tag archive
 * link to each other too, but neither is an entry of the other. */
static uint32_t successor_of(const Graphs *graphs, const GArray *linked, const SgRoles *roles) {
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < linked->len; i++)
        if (!sg_is_generated(&roles->pages[g_array_index(linked, uint32_t, i)]))
            g_array_append_vals(entries, &g_array_index(linked, uint32_t, i), 1);
    unsigned min_votes = (unsigned)ceil(MIN_SHARE_OF_ENTRIES * entries->len);
    g_autoptr(GArray) candidates = candidates_of(graphs, entries, MAX(min_votes, MIN_ENTRIES));
    return candidates->len == 1 ? g_array_index(candidates, uint32_t, 0) : SG_NONE;
}

static void graphs_clear(Graphs *graphs) {
    g_free(graphs->old.menu_links);
    g_free(graphs->new.menu_links);
    g_free(graphs->new_inlinks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Graphs, graphs_clear)

bool sg_pair_listings(SgPairing *pairing, unsigned threads, GError **error) {
    SgVersion *old = pairing->old;
    if (!sg_version_has_unpaired_page(old))
        return true;
    g_auto(Graphs) graphs = {pairing, links_of(old->graph), links_of(pairing->new->graph), NULL};
    for (uint32_t page = 0; page < old->graph->node_count; page++) {
        if (!sg_version_is_unpaired(old, page) || old->unknown[page] ||
            sg_version_is_copy(old, page))
            continue;
        g_autoptr(GArray) entries = entries_of(&graphs, page);
        if (entries->len < MIN_ENTRIES || are_peers(&graphs.old, entries))
            continue;
        if (!graphs.new_inlinks)
            graphs.new_inlinks = count_new_inlinks(&graphs);
        g_autoptr(GArray) candidates = candidates_of(&graphs, entries, MIN_ENTRIES);
        if (candidates->len == 0)
            continue;
        const SgRoles *roles = sg_version_roles(old, threads, error);
        if (!roles)
            return false;
        uint32_t successor = successor_of(&graphs, entries, roles);
        if (successor != SG_NONE)
            sg_pairing_join(pairing, page, successor, SG_BY_ENTRIES);
    }
    return true;
}
