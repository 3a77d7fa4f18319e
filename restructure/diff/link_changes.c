/* Depth, inlinks and rank are compared on the pages that both crawls cover. Otherwise a crawl that
 * stopped early would make the whole site seem deeper and less linked. */
#include "restructure/diff/change_log.h"

#include "metrics/ranks.h"

static const double MIN_INLINK_LOSS = 0.25; /* Where only removed pages took links with them. */
static const double MIN_RANK_LOSS = 0.1;

typedef struct {
    const SgGraph *known; /* Over all pages, but without the edges of aliases and unknown pages. */
    SgGraph *own_graph;   /* NULL if that is the site's graph. */
    uint32_t *known_depths;
    uint32_t *depths; /* With the unknown pages. */
    uint32_t *inlinks;
    bool has_unknown;
} LinkMetrics;

static void link_metrics_clear(LinkMetrics *metrics) {
    sg_graph_free(metrics->own_graph);
    g_free(metrics->known_depths);
    g_free(metrics->depths);
    g_free(metrics->inlinks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LinkMetrics, link_metrics_clear)

/* `left_out` is by page, and may be NULL. */
static SgGraph *graph_of_representatives(const SgVersion *version, const bool *left_out) {
    g_autofree uint32_t *map = g_new(uint32_t, version->page_count + 1);
    for (uint32_t page = 0; page < version->page_count; page++)
        map[page] = left_out && left_out[page] ? SG_NONE : version->representatives[page];
    return sg_graph_contract(version->graph, map, version->page_count, NULL);
}

static LinkMetrics measure(const SgVersion *version) {
    const SgGraph *graph = version->graph;
    LinkMetrics metrics = {.known = graph, .inlinks = g_new0(uint32_t, version->page_count + 1)};
    bool has_aliases = false;
    for (uint32_t page = 0; page < graph->node_count; page++) {
        metrics.has_unknown |= version->is_node[page] && version->unknown[page];
        has_aliases |= version->representatives[page] != page;
    }
    if (metrics.has_unknown || has_aliases || version->page_count > graph->node_count)
        metrics.known = metrics.own_graph = graph_of_representatives(version, version->unknown);
    metrics.known_depths = sg_graph_depths(metrics.known, sg_version_start(version), NULL);
    g_autoptr(SgGraph) whole = metrics.has_unknown ? graph_of_representatives(version, NULL) : NULL;
    metrics.depths = whole
                         ? sg_graph_depths(whole, sg_version_start(version), NULL)
                         : g_memdup2(metrics.known_depths, version->page_count * sizeof(uint32_t));
    for (uint32_t edge = 0; edge < metrics.known->edge_count; edge++)
        metrics.inlinks[metrics.known->target[edge]]++;
    return metrics;
}

static void log_depth(SgChangeLog *log, uint32_t page, const LinkMetrics *old,
                      const LinkMetrics *new) {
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
        if (!sg_pairing_is_best_match(pairing, page) || !pairing->new->is_node[partners[page]])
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
    } else if (change.before - change.after >= MIN_INLINK_LOSS * change.before) {
        sg_log_change(log, change, "from %.0f to %.0f; pages that linked to it are gone or cut off",
                      change.before, change.after);
    }
}

static bool is_ranked(const SgVersion *version, uint32_t page) {
    return version->is_node[page] && sg_version_is_representative(version, page);
}

/* A new array with the PageRank of each representative node, among those `count` nodes. */
static double *rank(const SgVersion *version, const SgGraph *known, uint32_t *count,
                    GError **error) {
    g_autofree uint32_t *nodes = g_new(uint32_t, version->page_count + 1);
    *count = 0;
    for (uint32_t page = 0; page < version->page_count; page++)
        nodes[page] = is_ranked(version, page) ? (*count)++ : SG_NONE;
    g_autoptr(SgGraph) smaller =
        *count < known->node_count ? sg_graph_contract(known, nodes, *count, NULL) : NULL;
    g_autoptr(SgTable) table = sg_table_new(*count);
    if (!sg_add_pagerank(smaller ? smaller : known, table, error))
        return NULL;
    const SgCell *cells = sg_table_cells(table, "pagerank");
    double *ranks = g_new0(double, version->page_count + 1);
    for (uint32_t page = 0; page < version->page_count; page++)
        if (nodes[page] != SG_NONE)
            ranks[page] = cells[nodes[page]].real;
    return ranks;
}

/* The average rank falls as a site grows. So a loss counts only if it holds both absolutely and
 * relative to the average page. */
static bool log_ranks(SgChangeLog *log, const LinkMetrics *old, const LinkMetrics *new,
                      GError **error) {
    const SgPairing *pairing = log->pairing;
    uint32_t old_count, new_count;
    g_autofree double *before = rank(pairing->old, old->known, &old_count, error);
    g_autofree double *after = before ? rank(pairing->new, new->known, &new_count, error) : NULL;
    if (!after)
        return false;
    for (uint32_t page = 0; page < pairing->old->page_count; page++) {
        uint32_t partner = pairing->old->partners[page];
        if (!is_ranked(pairing->old, page) || !sg_pairing_is_best_match(pairing, page) ||
            !is_ranked(pairing->new, partner))
            continue;
        SgChange change = {SG_CHANGE_LOST_RANK, page, partner, before[page], after[partner]};
        double kept = change.after / change.before;
        if (kept * MAX(1, (double)new_count / old_count) <= 1 - MIN_RANK_LOSS)
            sg_log_change(log, change, "PageRank down by %ld%%", lround(100 * (1 - kept)));
    }
    return true;
}

static bool is_same_graph(const SgPairing *pairing, const SgGraph *old, const SgGraph *new,
                          const SgExamples *dropped) {
    for (uint32_t page = 0; page < pairing->old->page_count; page++)
        if (is_ranked(pairing->old, page) &&
            (!sg_pairing_is_best_match(pairing, page) || dropped[page].count > 0))
            return false;
    return old->edge_count == new->edge_count;
}

/* Depths say nothing if they are counted from a page that the other crawl did not reach. */
static bool has_common_start(const SgVersion *version) {
    uint32_t start = sg_version_start(version);
    return start != SG_NONE && !version->unknown[start];
}

bool sg_log_link_changes(SgChangeLog *log, GError **error) {
    const SgPairing *pairing = log->pairing;
    g_auto(LinkMetrics) old = measure(pairing->old);
    g_auto(LinkMetrics) new = measure(pairing->new);
    g_autofree SgExamples *dropped = find_dropped_links(pairing, old.known, new.known);
    bool has_depths = has_common_start(pairing->old) && has_common_start(pairing->new);
    for (uint32_t page = 0; page < pairing->old->page_count; page++) {
        if (!sg_pairing_is_best_match(pairing, page))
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
