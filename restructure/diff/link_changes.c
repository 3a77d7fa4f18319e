/* A page's standing is compared on the pages that both crawls can speak of. Otherwise a crawl that
 * stopped early would make the whole site seem deeper and less linked. */
#include "restructure/diff/change_log.h"

#include "metrics/ranks.h"

static const double LEAST_INLINK_LOSS = 0.25; /* Where only removed pages took links with them. */
static const double LEAST_RANK_LOSS = 0.1;

typedef struct {
    const SgGraph *known; /* Over all pages, but without the edges of twins and unknown pages. */
    SgGraph *own_graph;   /* NULL if that is the site's graph. */
    uint32_t *known_depths;
    uint32_t *depths; /* With the unknown pages. */
    uint32_t *inlinks;
    bool has_unknown;
} Standing;

static void standing_clear(Standing *standing) {
    sg_graph_free(standing->own_graph);
    g_free(standing->known_depths);
    g_free(standing->depths);
    g_free(standing->inlinks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Standing, standing_clear)

/* `left_out` is by page, and may be NULL. */
static SgGraph *graph_of_principals(const SgVersion *version, const bool *left_out) {
    g_autofree uint32_t *map = g_new(uint32_t, version->page_count + 1);
    for (uint32_t page = 0; page < version->page_count; page++)
        map[page] = left_out && left_out[page] ? SG_NONE : version->principals[page];
    return sg_graph_contract(version->graph, map, version->page_count, NULL);
}

static Standing measure(const SgVersion *version) {
    const SgGraph *graph = version->graph;
    Standing standing = {.known = graph, .inlinks = g_new0(uint32_t, version->page_count + 1)};
    bool has_twins = false;
    for (uint32_t page = 0; page < graph->node_count; page++) {
        standing.has_unknown |= version->is_node[page] && version->unknown[page];
        has_twins |= version->principals[page] != page;
    }
    if (standing.has_unknown || has_twins || version->page_count > graph->node_count)
        standing.known = standing.own_graph = graph_of_principals(version, version->unknown);
    standing.known_depths = sg_graph_depths(standing.known, sg_version_start(version), NULL);
    g_autoptr(SgGraph) whole = standing.has_unknown ? graph_of_principals(version, NULL) : NULL;
    standing.depths =
        whole ? sg_graph_depths(whole, sg_version_start(version), NULL)
              : g_memdup2(standing.known_depths, version->page_count * sizeof(uint32_t));
    for (uint32_t edge = 0; edge < standing.known->edge_count; edge++)
        standing.inlinks[standing.known->target[edge]]++;
    return standing;
}

static void log_depth(SgChangeLog *log, uint32_t page, const Standing *old, const Standing *new) {
    uint32_t partner = log->pairing->old->partners[page];
    uint32_t before = old->depths[page], after = new->depths[partner];
    SgChange change = {0, page, partner, before == SG_NONE ? NAN : (double)before,
                       after == SG_NONE ? NAN : (double)after};
    if (after > old->known_depths[page])
        change.kind = after == SG_NONE ? SG_CHANGE_UNREACHABLE : SG_CHANGE_DEEPER;
    else if (before > new->known_depths[partner])
        change.kind = before == SG_NONE ? SG_CHANGE_REACHABLE : SG_CHANGE_SHALLOWER;
    else
        return;
    if (before == SG_NONE || after == SG_NONE)
        sg_log_change(log, change, "%s at depth %u", after == SG_NONE ? "was" : "now",
                      MIN(before, after));
    else
        sg_log_change(log, change, "from depth %u to %u", before, after);
}

/* For each old page, the new pages that used to link to it and do not any more. */
static SgExamples *find_dropped_links(const SgPairing *pairing, const SgGraph *old,
                                      const SgGraph *new) {
    const uint32_t *partners = pairing->old->partners;
    SgExamples *dropped = g_new0(SgExamples, old->node_count + 1);
    for (uint32_t page = 0; page < old->node_count; page++) {
        if (!sg_pairing_continues(pairing, page) || !pairing->new->is_node[partners[page]])
            continue;
        for (uint32_t edge = old->first[page]; edge < old->first[page + 1]; edge++) {
            uint32_t target = partners[old->target[edge]];
            if (target != SG_NONE && target != partners[page] &&
                sg_graph_find_edge(new, partners[page], target) == SG_NONE)
                sg_examples_add(&dropped[old->target[edge]], partners[page]);
        }
    }
    return dropped;
}

static void log_inlinks(SgChangeLog *log, SgChange change, const SgExamples *dropped) {
    if (change.after >= change.before)
        return;
    if (dropped->count > 0) {
        g_autofree char *sources = sg_examples_text(dropped, log->pairing->new);
        sg_log_change(log, change, "from %.0f to %.0f; no longer linked from %s", change.before,
                      change.after, sources);
    } else if (change.before - change.after >= LEAST_INLINK_LOSS * change.before) {
        sg_log_change(log, change, "from %.0f to %.0f; pages that linked to it are gone or cut off",
                      change.before, change.after);
    }
}

static bool is_ranked(const SgVersion *version, uint32_t page) {
    return version->is_node[page] && sg_version_is_principal(version, page);
}

/* A new array with the rank of each node that stands for itself, among those `count` nodes. */
static double *rank(const SgVersion *version, const SgGraph *known, uint32_t *count,
                    GError **error) {
    g_autofree uint32_t *places = g_new(uint32_t, version->page_count + 1);
    *count = 0;
    for (uint32_t page = 0; page < version->page_count; page++)
        places[page] = is_ranked(version, page) ? (*count)++ : SG_NONE;
    g_autoptr(SgGraph) smaller =
        *count < known->node_count ? sg_graph_contract(known, places, *count, NULL) : NULL;
    g_autoptr(SgTable) table = sg_table_new(*count);
    if (!sg_add_pagerank(smaller ? smaller : known, table, error))
        return NULL;
    const SgCell *cells = sg_table_cells(table, "pagerank");
    double *ranks = g_new0(double, version->page_count + 1);
    for (uint32_t page = 0; page < version->page_count; page++)
        if (places[page] != SG_NONE)
            ranks[page] = cells[places[page]].real;
    return ranks;
}

/* A larger site spreads its rank thinner, and a smaller one thicker: a loss counts only if it is
 * one both in itself and against the average page. */
static bool log_ranks(SgChangeLog *log, const Standing *old, const Standing *new, GError **error) {
    const SgPairing *pairing = log->pairing;
    uint32_t old_count, new_count;
    g_autofree double *before = rank(pairing->old, old->known, &old_count, error);
    g_autofree double *after = before ? rank(pairing->new, new->known, &new_count, error) : NULL;
    if (!after)
        return false;
    for (uint32_t page = 0; page < pairing->old->page_count; page++) {
        uint32_t partner = pairing->old->partners[page];
        if (!is_ranked(pairing->old, page) || !sg_pairing_continues(pairing, page) ||
            !is_ranked(pairing->new, partner))
            continue;
        SgChange change = {SG_CHANGE_LOST_RANK, page, partner, before[page], after[partner]};
        double kept = change.after / change.before;
        if (kept * MAX(1, (double)new_count / old_count) <= 1 - LEAST_RANK_LOSS)
            sg_log_change(log, change, "PageRank down by %ld%%", lround(100 * (1 - kept)));
    }
    return true;
}

static bool is_same_graph(const SgPairing *pairing, const SgGraph *old, const SgGraph *new,
                          const SgExamples *dropped) {
    for (uint32_t page = 0; page < pairing->old->page_count; page++)
        if (is_ranked(pairing->old, page) &&
            (!sg_pairing_continues(pairing, page) || dropped[page].count > 0))
            return false;
    return old->edge_count == new->edge_count;
}

bool sg_log_link_changes(SgChangeLog *log, GError **error) {
    const SgPairing *pairing = log->pairing;
    g_auto(Standing) old = measure(pairing->old);
    g_auto(Standing) new = measure(pairing->new);
    g_autofree SgExamples *dropped = find_dropped_links(pairing, old.known, new.known);
    bool has_depths = pairing->old->site->start != SG_NONE && pairing->new->site->start != SG_NONE;
    for (uint32_t page = 0; page < pairing->old->page_count; page++) {
        if (!sg_pairing_continues(pairing, page))
            continue;
        uint32_t partner = pairing->old->partners[page];
        if (has_depths)
            log_depth(log, page, &old, &new);
        if (pairing->new->is_node[partner])
            log_inlinks(log,
                        (SgChange){SG_CHANGE_LOST_INLINKS, page, partner, old.inlinks[page],
                                   new.inlinks[partner]},
                        &dropped[page]);
    }
    /* Rank flows through the whole site, so a part of it gives nothing to compare. */
    if (old.has_unknown || new.has_unknown || is_same_graph(pairing, old.known, new.known, dropped))
        return true;
    return log_ranks(log, &old, &new, error);
}
