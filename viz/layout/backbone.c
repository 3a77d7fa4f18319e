/* The backbone layout. Each page keeps its strongest links as springs, and the communities of those
 * springs are the clusters. A hidden anchor node holds each cluster together, and anchors attract
 * each other by all links between their clusters. Gravity gathers the clusters in a disc.
 *
 * Springs are linear here. Against repulsion they then set a density, not a length, so clusters of
 * ten pages and of ten thousand are equally dense, and no long link pulls out a spike.
 *
 * The figures below are the share of a page's ten nearest neighbours that are in its own folder, on
 * the JDK's and on Python's documentation (tests/bench/quality.py). It is 0.97 and 0.91. */
#include "viz/layout/algorithms.h"

#include "base/large_array.h"
#include "viz/layout/components.h"
#include "viz/layout/groups.h"
#include "viz/layout/louvain.h"
#include "viz/layout/spanning_forest.h"

#include <string.h>

/* How many of a page's springs are drawn as structural links. */
enum { STRUCTURAL_PER_PAGE = 3 };
/* A structural link has at least this share of the strength of its page's best. Without it, the map
 * of the JDK draws 28,000 of them instead of 19,000. */
#define MIN_STRUCTURAL_SHARE 0.1F

/* Spring strengths are relative to the springs that one page chooses, which add up to 1. */

/* Without a limit, pages that link only to each other form tight pairs, which the large clusters
 * push out as a halo. */
#define MAX_SPRING 0.15F
/* Weakens a spring between two clusters. Without it the figures are 0.95 and 0.81. */
#define CROSS_CLUSTER_FACTOR 0.07F
/* Between a page and its anchor. Without it, clusters run into each other, and the JDK's figure is
 * 0.96. */
#define ANCHOR_SPRING 0.35F
/* Between anchors, for each page of a cluster. Without it, the clusters of one section scatter. */
#define CLUSTER_SPRING 0.2F
/* Without it, loosely linked clusters drift far out, and the rest of the map shrinks. */
#define GRAVITY 0.3F

/* A cluster needs this many pages times the square root of all. Smaller ones are specks between the
 * others. */
#define MIN_CLUSTER_FACTOR 0.15F
/* Weakens a link that leaves a given group. Without it, on JDK sections that cut across the links,
 * 0.91 of the neighbours are in a page's own section instead of 0.99. */
#define CROSS_GROUP_FACTOR 0.02F

typedef struct {
    const SgLinkStrengths *links;
    GArray *springs; /* Of SgSpringEdge. */
    GArray *edges; /* For each spring of a page, its edge if that may be structural, or SG_NONE. */
    uint32_t *cluster_of;
    uint32_t cluster_count;
} Backbone;

static void add_page_springs(Backbone *backbone, uint32_t v) {
    const float *strength = backbone->links->strength;
    SgIncidentEdge links[SG_STRONG_LINKS_PER_PAGE];
    uint32_t count = sg_strongest_links(backbone->links, v, links, G_N_ELEMENTS(links));
    float total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += strength[links[i].edge];
    for (uint32_t i = 0; i < count; i++) {
        sg_spring_edges_add(backbone->springs, v, links[i].other, strength[links[i].edge] / total);
        bool is_strong = strength[links[i].edge] >= MIN_STRUCTURAL_SHARE * strength[links[0].edge];
        uint32_t edge = i < STRUCTURAL_PER_PAGE && is_strong ? links[i].edge : SG_NONE;
        g_array_append_val(backbone->edges, edge);
    }
}

/* The neighbour of at least `min_size` pages with the strongest springs to `cluster`, or else
 * `cluster` itself. */
static uint32_t strongest_large_neighbour(const SgNetwork *clusters, uint32_t cluster,
                                          float min_size) {
    SgSpring best = {cluster, 0};
    for (uint32_t s = clusters->first[cluster]; s < clusters->first[cluster + 1]; s++) {
        SgSpring spring = clusters->springs[s];
        if (clusters->charge[spring.target] >= min_size && spring.strength > best.strength)
            best = spring;
    }
    return best.target;
}

static void merge_small_clusters(Backbone *backbone, const SgNetwork *network) {
    g_autoptr(SgNetwork) clusters =
        sg_network_contracted(network, backbone->cluster_of, backbone->cluster_count);
    float min_size = MIN_CLUSTER_FACTOR * sqrtf((float)network->node_count);
    g_autofree uint32_t *merged_into = g_new0(uint32_t, clusters->node_count);
    for (uint32_t cluster = 0; cluster < clusters->node_count; cluster++)
        merged_into[cluster] = clusters->charge[cluster] < min_size
                                   ? strongest_large_neighbour(clusters, cluster, min_size)
                                   : cluster;
    for (uint32_t v = 0; v < network->node_count; v++)
        backbone->cluster_of[v] = merged_into[backbone->cluster_of[v]];
    backbone->cluster_count = sg_groups_renumber(backbone->cluster_of, network->node_count);
}

static void find_clusters(Backbone *backbone) {
    g_autoptr(SgNetwork) network =
        sg_network_of_spring_edges(backbone->links->graph->node_count, backbone->springs);
    backbone->cluster_count = sg_louvain(network, backbone->cluster_of);
    merge_small_clusters(backbone, network);
}

/* Uses the given groups as clusters, so that each page finds its strongest links within its own. */
static void use_given_clusters(Backbone *backbone, const uint32_t *groups) {
    const SgGraph *graph = backbone->links->graph;
    for (uint32_t v = 0; v < graph->node_count; v++)
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++)
            if (groups[v] != groups[graph->target[edge]])
                backbone->links->strength[edge] *= CROSS_GROUP_FACTOR;
    memcpy(backbone->cluster_of, groups, sizeof *groups * graph->node_count);
    backbone->cluster_count = sg_groups_renumber(backbone->cluster_of, graph->node_count);
}

static bool crosses_clusters(const Backbone *backbone, const SgSpringEdge *spring) {
    return backbone->cluster_of[spring->a] != backbone->cluster_of[spring->b];
}

static void weaken_springs(Backbone *backbone) {
    for (guint i = 0; i < backbone->springs->len; i++) {
        SgSpringEdge *spring = &g_array_index(backbone->springs, SgSpringEdge, i);
        spring->strength = MIN(spring->strength, MAX_SPRING);
        if (crosses_clusters(backbone, spring))
            spring->strength *= CROSS_CLUSTER_FACTOR;
    }
}

/* The strongest links within clusters, the links of the start page, and enough further links to
 * connect them all. */
static void mark_structural_links(const Backbone *backbone, uint32_t start, bool *structural) {
    const SgGraph *graph = backbone->links->graph;
    for (guint i = 0; i < backbone->edges->len; i++) {
        uint32_t edge = g_array_index(backbone->edges, uint32_t, i);
        if (edge != SG_NONE &&
            !crosses_clusters(backbone, &g_array_index(backbone->springs, SgSpringEdge, i)))
            structural[edge] = true;
    }
    if (start != SG_NONE)
        memset(structural + graph->first[start], true, sg_graph_outdegree(graph, start));
    sg_connect_components(backbone->links, backbone->cluster_of, structural);
}

/* Each cluster divides its attraction among the others by the number of links to each. */
static void link_anchors(GArray *springs, const SgNetwork *clusters, const uint32_t *anchor_of) {
    for (uint32_t cluster = 0; cluster < clusters->node_count; cluster++) {
        float total = sg_network_strength(clusters, cluster);
        for (uint32_t s = clusters->first[cluster]; s < clusters->first[cluster + 1]; s++) {
            SgSpring links = clusters->springs[s];
            sg_spring_edges_add(springs, anchor_of[cluster], anchor_of[links.target],
                                CLUSTER_SPRING * clusters->charge[cluster] * links.strength /
                                    total);
        }
    }
}

/* Anchors are numbered after the pages; the only page of a cluster is its own anchor. Returns the
 * number of pages and anchors. */
static uint32_t add_anchors(Backbone *backbone) {
    const SgGraph *graph = backbone->links->graph;
    g_autoptr(SgNetwork) clusters =
        sg_network_of_groups(graph, backbone->cluster_of, backbone->cluster_count);
    g_autofree uint32_t *anchor_of = g_new0(uint32_t, backbone->cluster_count);
    uint32_t count = graph->node_count;
    for (uint32_t cluster = 0; cluster < backbone->cluster_count; cluster++)
        if (clusters->charge[cluster] > 1)
            anchor_of[cluster] = count++;
    for (uint32_t v = 0; v < graph->node_count; v++) {
        uint32_t cluster = backbone->cluster_of[v];
        if (clusters->charge[cluster] > 1)
            sg_spring_edges_add(backbone->springs, v, anchor_of[cluster], ANCHOR_SPRING);
        else
            anchor_of[cluster] = v;
    }
    link_anchors(backbone->springs, clusters, anchor_of);
    return count;
}

static SgNetwork *build_network(const SgGraph *graph, const SgLayoutOptions *options) {
    g_auto(SgLinkStrengths) links = sg_link_strengths_of(graph, options->start);
    g_autoptr(GArray) springs = g_array_new(FALSE, FALSE, sizeof(SgSpringEdge));
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree uint32_t *cluster_of = sg_new_large(uint32_t, graph->node_count);
    Backbone backbone = {
        .links = &links, .springs = springs, .edges = edges, .cluster_of = cluster_of};
    if (options->groups)
        use_given_clusters(&backbone, options->groups);
    for (uint32_t v = 0; v < graph->node_count; v++)
        add_page_springs(&backbone, v);
    if (!options->groups)
        find_clusters(&backbone);
    weaken_springs(&backbone);
    mark_structural_links(&backbone, options->start, options->structural);
    return sg_network_of_spring_edges(add_anchors(&backbone), springs);
}

void sg_place_backbone(const SgGraph *graph, const SgLayoutOptions *options, SgVec *points) {
    g_autoptr(SgNetwork) network = build_network(graph, options);
    g_autofree SgVec *with_anchors = g_new(SgVec, network->node_count);
    SgForceModel model = {.linear = true, .gravity = GRAVITY, .threads = options->threads};
    sg_place_components(network, &model, options->seed, with_anchors);
    memcpy(points, with_anchors, sizeof *points * graph->node_count);
}
