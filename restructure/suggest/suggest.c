/* The best source for a link to a page is the shallowest related one, so each page is one
 * candidate. Its gain comes from a breadth-first search that stops wherever a page comes no nearer.
 */
#include "restructure/suggest/suggest.h"

#include "restructure/suggest/suggest_sources.h"

#include <math.h>

/* The edges that a round may look at in trials: this many, and twice those of the graph. */
enum { BASE_EDGE_BUDGET = 1 << 21, MIN_TRIALS = 4 };

enum { MIN_GAIN = 2 };

const char *const sg_relation_names[] = {"section", "subfolder", "community"};

typedef struct {
    const SgSuggestInput *input;
    const SgFolders *folders;
    GArray *added;   /* Of SgSuggestion. */
    bool *is_source; /* Of an added link. */
    uint32_t *depths;
    uint32_t *parents;
    /* The greatest depth, or SG_NONE until it is known. Most pages of a site are so near that depth
     * that their links can be skipped. */
    uint32_t deepest;

    /* The last search: the nodes that it lowered, in order, and the depths that they had. */
    uint32_t *queue;
    uint32_t *old_depths;
    uint32_t queued;
    uint64_t edges_visited;
} Search;

typedef struct {
    SgLinkSource source;
    uint32_t target;
    double estimated_gain;
} Candidate;

static bool counts(const Search *search, uint32_t node) {
    return !search->input->counts || search->input->counts[node];
}

static double favour_of(const Search *search, uint32_t node) {
    return search->input->favour ? search->input->favour[node] : 1;
}

static inline void relax(Search *search, uint32_t node, uint32_t depth, uint32_t parent) {
    if (depth >= search->depths[node])
        return;
    search->old_depths[search->queued] = search->depths[node];
    search->queue[search->queued++] = node;
    search->depths[node] = depth;
    search->parents[node] = parent;
}

/* Sets the depth of `origin`, and lowers the depths of the nodes that this brings nearer. */
static void propagate_depth(Search *search, uint32_t origin, uint32_t depth) {
    const SgGraph *graph = search->input->graph;
    search->queued = 0;
    relax(search, origin, depth, SG_NONE);
    for (uint32_t head = 0; head < search->queued; head++) {
        uint32_t node = search->queue[head], next_depth = search->depths[node] + 1;
        search->edges_visited += 1 + sg_graph_outdegree(graph, node);
        if (search->queued == graph->node_count || next_depth >= search->deepest)
            continue;
        sg_graph_prefetch_edges(graph, search->queue + head, search->queue + search->queued);
        for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++)
            relax(search, graph->target[edge], next_depth, node);
        for (guint i = 0; search->is_source[node] && i < search->added->len; i++) {
            const SgSuggestion *link = &g_array_index(search->added, SgSuggestion, i);
            if (link->source == node)
                relax(search, link->target, next_depth, node);
        }
    }
}

static SgSuggestion try_candidate(Search *search, const Candidate *candidate) {
    SgSuggestion link = {.source = candidate->source.node,
                         .target = candidate->target,
                         .relation = candidate->source.relation,
                         .old_depth = search->depths[candidate->target],
                         .new_depth = search->depths[candidate->source.node] + 1};
    propagate_depth(search, link.target, link.new_depth);
    for (uint32_t i = 0; i < search->queued; i++) {
        uint32_t node = search->queue[i];
        if (counts(search, node)) {
            link.pages++;
            link.gain += search->old_depths[i] - search->depths[node];
            link.worth += (search->old_depths[i] - search->depths[node]) * favour_of(search, node);
        }
        search->depths[node] = search->old_depths[i];
    }
    return link;
}

/* Where the edges of `node` end that may lead a click deeper: the deepest nodes have none. */
static uint32_t end_of_deepening_edges(const Search *search, uint32_t node) {
    return search->input->graph->first[node + (search->depths[node] < search->deepest)];
}

/* For each node, an estimate of the number of pages that have a shortest path through it. Summing
 * over successors counts a page once for each path, so each term is divided by the square root of
 * the successor's number of predecessors. The queue must hold a search from the start. */
static double *estimate_descendants(const Search *search) {
    const SgGraph *graph = search->input->graph;
    const uint32_t *depths = search->depths;
    g_autofree uint32_t *predecessors = g_new0(uint32_t, graph->node_count);
    for (uint32_t node = 0; node < graph->node_count; node++)
        for (uint32_t edge = graph->first[node], end = end_of_deepening_edges(search, node);
             edge < end; edge++)
            predecessors[graph->target[edge]] += depths[graph->target[edge]] == depths[node] + 1;
    double *descendants = g_new0(double, graph->node_count);
    double below = 0; /* All that lies no nearer than the node. */
    for (uint32_t i = search->queued; i-- > 0;) {
        uint32_t node = search->queue[i];
        sg_graph_prefetch_edges(graph, search->queue + i, search->queue);
        double sum = counts(search, node) * favour_of(search, node);
        below += favour_of(search, node);
        for (uint32_t edge = graph->first[node], end = end_of_deepening_edges(search, node);
             edge < end; edge++) {
            uint32_t next = graph->target[edge];
            if (depths[next] == depths[node] + 1)
                sum += descendants[next] / sqrt(predecessors[next]);
        }
        descendants[node] = MIN(sum, below);
    }
    return descendants;
}

static int highest_estimate_first(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    return (a->estimated_gain < b->estimated_gain) - (a->estimated_gain > b->estimated_gain);
}

static GArray *list_candidates(const Search *search) {
    g_autofree double *descendants = estimate_descendants(search);
    SgClickTree tree = {search->queue, search->queued, search->depths, search->parents};
    g_autofree SgLinkSource *sources = sg_best_sources(search->folders, &tree);
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (uint32_t i = 0; i < tree.count; i++) {
        uint32_t node = tree.order[i];
        uint32_t depth_gap = tree.depths[node] - tree.depths[sources[node].node];
        if (!search->input->eligible[node] || depth_gap < 2)
            continue;
        Candidate candidate = {sources[node], node, descendants[node] * (depth_gap - 1)};
        g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, highest_estimate_first);
    return candidates;
}

/* Its gain is 0 if no link helps. */
static SgSuggestion find_best_link(Search *search) {
    const SgGraph *graph = search->input->graph;
    memset(search->depths, 0xFF, sizeof *search->depths * graph->node_count);
    search->deepest = SG_NONE;
    propagate_depth(search, search->input->start, 0);
    search->deepest = search->depths[search->queue[search->queued - 1]];
    uint32_t reached = 0;
    uint64_t depth_sum = 0;
    for (uint32_t i = 0; i < search->queued; i++) {
        if (counts(search, search->queue[i])) {
            reached++;
            depth_sum += search->depths[search->queue[i]];
        }
    }

    g_autoptr(GArray) candidates = list_candidates(search);
    uint64_t edge_budget =
        search->edges_visited + BASE_EDGE_BUDGET + 2 * (uint64_t)graph->edge_count;
    SgSuggestion best = {0};
    for (guint i = 0;
         i < candidates->len && (i < MIN_TRIALS || search->edges_visited < edge_budget); i++) {
        SgSuggestion link = try_candidate(search, &g_array_index(candidates, Candidate, i));
        if (link.worth > best.worth)
            best = link;
    }
    best.average_depth = (double)(depth_sum - best.gain) / MAX(reached, 1);
    return best;
}

GArray *sg_suggest_links(const SgSuggestInput *input, uint32_t count) {
    uint32_t node_count = input->graph->node_count;
    g_autofree bool *is_source = g_new0(bool, node_count);
    g_autofree uint32_t *depths = g_new(uint32_t, node_count);
    g_autofree uint32_t *queue = g_new(uint32_t, node_count);
    g_autofree uint32_t *old_depths = g_new(uint32_t, node_count);
    g_autofree uint32_t *parents = g_new(uint32_t, node_count);
    g_autoptr(SgFolders) folders = sg_folders_new(input);
    Search search = {.input = input,
                     .folders = folders,
                     .added = g_array_new(FALSE, FALSE, sizeof(SgSuggestion)),
                     .is_source = is_source,
                     .depths = depths,
                     .parents = parents,
                     .queue = queue,
                     .old_depths = old_depths};
    while (input->start < node_count && search.added->len < count) {
        SgSuggestion link = find_best_link(&search);
        if (link.worth < MIN_GAIN)
            break;
        is_source[link.source] = true;
        g_array_append_val(search.added, link);
    }
    return search.added;
}
