#include "metrics/ranks.h"

#include "base/large_array.h"
#include "graph/igraph_bridge.h"
#include "metrics/distances/bitset_search.h"
#include "metrics/sample.h"

#include <string.h>

static const double DAMPING = 0.85;
static const double HITS_TOLERANCE = 1e-13;
static const double MAX_HITS_STEPS = 5e9;
static const double PAGERANK_TOLERANCE = 1e-11; /* For the sum of all changes in one round. */
/* Each round shrinks the change by the damping factor or more, so 161 reach that tolerance. */
enum { MAX_PAGERANK_ROUNDS = 200 };
/* igraph's PageRank copies the graph, at about 60 bytes an edge. */
enum { MAX_EDGES_FOR_IGRAPH = 5000000 };
enum { MIN_HITS_ROUNDS = 100, MAX_HITS_ROUNDS = 100000 };

void sg_add_depths(const SgGraph *graph, uint32_t start, SgTable *nodes) {
    g_autofree uint32_t *depths = sg_graph_depths(graph, start, NULL);
    SgCell *cells = sg_table_add(nodes, "depth", SG_INTEGER);
    for (uint32_t v = 0; v < graph->node_count; v++)
        if (depths[v] != SG_NONE)
            cells[v].integer = depths[v];
}

void sg_add_degrees(const SgGraph *graph, const char *in, const char *out, SgTable *nodes) {
    sg_add_degrees_without(graph, NULL, in, out, nodes);
}

void sg_add_degrees_without(const SgGraph *graph, const bool *left_out, const char *in,
                            const char *out, SgTable *nodes) {
    SgCell *inlinks = sg_table_add(nodes, in, SG_INTEGER);
    SgCell *outlinks = sg_table_add(nodes, out, SG_INTEGER);
    for (uint32_t v = 0; v < graph->node_count; v++)
        inlinks[v].integer = outlinks[v].integer = 0;
    for (uint32_t v = 0; v < graph->node_count; v++) {
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            bool counts = !left_out || !left_out[edge];
            inlinks[graph->target[edge]].integer += counts;
            outlinks[v].integer += counts;
        }
    }
}

static igraph_error_t add_pagerank(const igraph_t *graph, void *nodes) {
    g_auto(SgIgraphReals) ranks = {0};
    IGRAPH_CHECK(igraph_vector_init(&ranks, 0));
    IGRAPH_CHECK(sg_igraph_pagerank(graph, DAMPING, &ranks));
    SgCell *cells = sg_table_add(nodes, "pagerank", SG_REAL);
    for (igraph_integer_t v = 0; v < igraph_vcount(graph); v++)
        cells[v].real = VECTOR(ranks)[v];
    return IGRAPH_SUCCESS;
}

/* One round of power iteration. Returns the sum of the changes. */
static double update_pagerank(const SgGraph *graph, SgCell *ranks, double *received) {
    memset(received, 0, sizeof *received * graph->node_count);
    double dangling = 0; /* The rank of the nodes without outlinks, which all nodes share. */
    for (uint32_t v = 0; v < graph->node_count; v++) {
        uint32_t outdegree = sg_graph_outdegree(graph, v);
        if (outdegree == 0) {
            dangling += ranks[v].real;
            continue;
        }
        double share = ranks[v].real / outdegree;
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++)
            received[graph->target[edge]] += share;
    }
    double teleport = (1 - DAMPING + DAMPING * dangling) / graph->node_count;
    double change = 0;
    for (uint32_t v = 0; v < graph->node_count; v++) {
        double rank = teleport + DAMPING * received[v];
        change += fabs(rank - ranks[v].real);
        ranks[v].real = rank;
    }
    return change;
}

void sg_add_pagerank_by_iteration(const SgGraph *graph, SgTable *nodes) {
    SgCell *ranks = sg_table_add(nodes, "pagerank", SG_REAL);
    for (uint32_t v = 0; v < graph->node_count; v++)
        ranks[v].real = 1.0 / graph->node_count;
    g_autofree double *received = sg_new_large(double, (size_t)graph->node_count + 1);
    for (int round = 0; graph->node_count > 0 && round < MAX_PAGERANK_ROUNDS; round++)
        if (update_pagerank(graph, ranks, received) < PAGERANK_TOLERANCE)
            break;
}

bool sg_add_pagerank(const SgGraph *graph, SgTable *nodes, GError **error) {
    if (graph->edge_count <= MAX_EDGES_FOR_IGRAPH)
        return sg_igraph_run(graph, add_pagerank, nodes, error);
    sg_add_pagerank_by_iteration(graph, nodes);
    return true;
}

/* Each score becomes the sum of `others` at the ends of its node's edges, and all are scaled to
 * length 1. Returns the largest change. */
static double update_hits_scores(const SgGraph *graph, const SgCell *others, SgCell *scores) {
    g_autofree double *sums = sg_new_large0(double, graph->node_count);
    double squares = 0;
    for (uint32_t v = 0; v < graph->node_count; v++) {
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++)
            sums[v] += others[graph->target[edge]].real;
        squares += sums[v] * sums[v];
    }
    double length = sqrt(squares);
    double change = 0;
    for (uint32_t v = 0; v < graph->node_count; v++) {
        double score = sums[v] < HITS_TOLERANCE * length ? 0 : sums[v] / length;
        change = MAX(change, fabs(score - scores[v].real));
        scores[v].real = score;
    }
    return change;
}

/* igraph's solver starts from a random vector, and so picks at random among tied components. */
bool sg_add_hubs_and_authorities(const SgGraph *graph, SgTable *nodes) {
    SgCell *hubs = sg_table_add(nodes, "hub", SG_REAL);
    SgCell *authorities = sg_table_add(nodes, "authority", SG_REAL);
    if (graph->edge_count == 0)
        return true;
    for (uint32_t v = 0; v < graph->node_count; v++)
        hubs[v].real = authorities[v].real = 1;
    const SgGraph *reversed = sg_graph_reversed(graph);
    double rounds_in_budget = MAX_HITS_STEPS / ((double)graph->edge_count + graph->node_count);
    for (int rounds = (int)CLAMP(rounds_in_budget, MIN_HITS_ROUNDS, MAX_HITS_ROUNDS); rounds > 0;
         rounds--) {
        update_hits_scores(reversed, hubs, authorities);
        if (update_hits_scores(graph, authorities, hubs) <= 2 * HITS_TOLERANCE)
            return true;
    }
    return false;
}

void sg_add_closeness(const SgGraph *graph, uint32_t targets, unsigned threads, SgTable *nodes) {
    g_autofree SgPathSum *sums = sg_new_large0(SgPathSum, (size_t)graph->node_count + 1);
    g_autofree uint32_t *sample =
        targets < graph->node_count ? sg_sample_nodes(graph->node_count, targets) : NULL;
    SgBitsetOptions options = {sg_widest_bitset(), threads, sample, targets, .by_node = sums};
    g_array_unref(sg_bitset_search(graph, &options));
    SgCell *cells = sg_table_add(nodes, "closeness", SG_REAL);
    for (uint32_t v = 0; v < graph->node_count; v++)
        if (sums[v].pairs > 0)
            cells[v].real = (double)sums[v].pairs / (double)sums[v].length;
}
