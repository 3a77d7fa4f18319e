/* The backbone layout. Each page keeps its strongest links as springs. The pages that those tie
 * together form an island, held by an unseen anchor, and anchors pull on each other by all links
 * between their islands. Gravity gathers the islands in a disc.
 *
 * Springs are linear here. Against charges they then set a density, not a length, so that islands
 * of ten pages and of ten thousand are filled alike, and no long link drags out a spike. */
#include "viz/layout/algorithms.h"

#include "viz/layout/components.h"
#include "viz/layout/groups.h"
#include "viz/layout/louvain.h"
#include "viz/layout/spanning_forest.h"

#include <string.h>

enum { SPRINGS_PER_PAGE = 8, STRUCTURAL_PER_PAGE = 3 };

/* A link is structural only with this share of the strength of its page's best. */
#define MIN_SHARE_OF_BEST 0.2F
/* Below 1, it evens out the springs of a page. */
#define CONTRAST 0.75F
#define RESOLUTION 0.8F
/* The fewest pages of an island, as a share of the root of all. */
#define MIN_ISLAND_PER_ROOT 0.15F

/* Strengths, each for one page. Islands are denser than the map by about ANCHOR / GRAVITY. */
#define GRAVITY 0.3F
#define ANCHOR 0.35F
#define OWN_LINKS 0.6F
/* No one spring is stronger, or pages that link to each other alone would lie in tight pairs. */
#define FIRMEST_LINK 0.15F
/* Between islands: by the number of their links, which menus can drown, and by their strength. */
#define MANY_LINKS 0.2F
#define STRONG_LINKS 0.05F
/* What is left of a page's spring when it leads to another island. */
#define OVERSEAS 0.07F
/* What is left of a link's strength when it leads out of a given group. */
#define OUT_OF_GROUP 0.02F
/* For the structural links that no page chose, and for all links of the start page together. */
#define BRIDGE 0.01F
#define START_LINKS 0.5F

/* Much-linked pages are drawn large, so they claim more room: twice as much at this many inlinks.
 */
#define MANY_INLINKS 1300.0F
#define MAX_CHARGE 60.0F
#define ANCHOR_CHARGE 0.01F

/* An island's weaker springs than this share are left out. */
#define MIN_ISLAND_SHARE 0.005F

typedef struct {
    const SgLinkStrengths *links;
    GArray *pairs; /* The springs, as SgSpringEdge. */
    GArray *edges; /* For each spring of a page, its edge if that may be structural, or SG_NONE. */
    uint32_t *island_of;
    uint32_t island_count;
} Backbone;

static float charge_of(const SgLinkStrengths *links, uint32_t v) {
    float fame = (float)sg_graph_outdegree(links->incoming, v) / MANY_INLINKS;
    return MIN(1 + fame * fame, MAX_CHARGE);
}

static void choose_links(Backbone *backbone, uint32_t v) {
    const float *strength = backbone->links->strength;
    SgIncidentEdge links[SPRINGS_PER_PAGE];
    uint32_t count = sg_strongest_links(backbone->links, v, links, SPRINGS_PER_PAGE);
    float shares[SPRINGS_PER_PAGE];
    float total = 0;
    for (uint32_t i = 0; i < count; i++) {
        shares[i] = powf(strength[links[i].edge], CONTRAST);
        total += shares[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        sg_spring_edges_add(backbone->pairs, v, links[i].other, OWN_LINKS * shares[i] / total);
        bool strong = i < STRUCTURAL_PER_PAGE && shares[i] >= MIN_SHARE_OF_BEST * shares[0];
        uint32_t edge = strong ? links[i].edge : SG_NONE;
        g_array_append_val(backbone->edges, edge);
    }
}

/* The island that `islet` is most strongly tied to, among those of `least` pages or more. */
static uint32_t mainland_of(const SgNetwork *islands, uint32_t islet, float least) {
    SgSpring best = {islet, 0};
    for (uint32_t s = islands->first[islet]; s < islands->first[islet + 1]; s++) {
        SgSpring spring = islands->springs[s];
        if (islands->charge[spring.target] >= least && spring.strength > best.strength)
            best = spring;
    }
    return best.target;
}

/* Islands too small to tell apart on the map would be dust between the others. */
static void join_islets(Backbone *backbone, const SgNetwork *network) {
    g_autoptr(SgNetwork) islands =
        sg_network_contracted(network, backbone->island_of, backbone->island_count);
    float least = MIN_ISLAND_PER_ROOT * sqrtf((float)network->node_count);
    g_autofree uint32_t *numbers = g_new0(uint32_t, islands->node_count);
    g_autofree uint32_t *homes = g_new0(uint32_t, islands->node_count);
    backbone->island_count = 0;
    for (uint32_t island = 0; island < islands->node_count; island++) {
        homes[island] =
            islands->charge[island] < least ? mainland_of(islands, island, least) : island;
        if (homes[island] == island)
            numbers[island] = backbone->island_count++;
    }
    for (uint32_t v = 0; v < network->node_count; v++)
        backbone->island_of[v] = numbers[homes[backbone->island_of[v]]];
}

static void find_islands(Backbone *backbone) {
    g_autoptr(SgNetwork) network =
        sg_network_of_spring_edges(backbone->links->graph->node_count, backbone->pairs);
    backbone->island_count = sg_louvain(network, RESOLUTION, backbone->island_of);
    join_islets(backbone, network);
}

/* Links between islands are slackened, and those within them make up the structure. */
static void part_islands(Backbone *backbone, bool *structural) {
    for (guint i = 0; i < backbone->edges->len; i++) {
        SgSpringEdge *pair = &g_array_index(backbone->pairs, SgSpringEdge, i);
        uint32_t edge = g_array_index(backbone->edges, uint32_t, i);
        pair->strength = MIN(pair->strength, FIRMEST_LINK);
        if (backbone->island_of[pair->a] != backbone->island_of[pair->b])
            pair->strength *= OVERSEAS;
        else if (edge != SG_NONE)
            structural[edge] = true;
    }
}

/* The start page's links show the way in; further bridges leave no piece adrift. */
static void add_bridges(Backbone *backbone, uint32_t start, bool *structural) {
    const SgGraph *graph = backbone->links->graph;
    if (start != SG_NONE)
        memset(structural + graph->first[start], true, sg_graph_outdegree(graph, start));
    sg_connect_components(backbone->links, backbone->island_of, structural);
    for (uint32_t v = 0; v < graph->node_count; v++) {
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            uint32_t target = graph->target[edge];
            if (structural[edge] && backbone->island_of[v] != backbone->island_of[target])
                sg_spring_edges_add(backbone->pairs, v, target,
                                    v == start ? START_LINKS / (float)sg_graph_outdegree(graph, v)
                                               : BRIDGE);
        }
    }
}

/* Squaring favours an island's closest neighbours; dividing discounts those that all link to. */
static float kinship(SgSpring spring, const float *totals) {
    return spring.strength / totals[spring.target] * spring.strength;
}

static void link_anchors(GArray *pairs, const SgNetwork *islands, const uint32_t *anchor_of,
                         float strength) {
    g_autofree float *totals = g_new(float, islands->node_count);
    for (uint32_t island = 0; island < islands->node_count; island++)
        totals[island] = sg_network_strength(islands, island);
    for (uint32_t island = 0; island < islands->node_count; island++) {
        float total = 0;
        for (uint32_t s = islands->first[island]; s < islands->first[island + 1]; s++)
            total += kinship(islands->springs[s], totals);
        for (uint32_t s = islands->first[island]; s < islands->first[island + 1]; s++) {
            float share = kinship(islands->springs[s], totals) / total;
            if (share >= MIN_ISLAND_SHARE)
                sg_spring_edges_add(pairs, anchor_of[island], anchor_of[islands->springs[s].target],
                                    strength * islands->charge[island] * share);
        }
    }
}

/* Anchors are numbered after the pages; a page alone is its own. Returns the count of both. */
static uint32_t add_anchors(Backbone *backbone) {
    const SgGraph *graph = backbone->links->graph;
    g_autoptr(SgNetwork) islands =
        sg_network_of_groups(graph, NULL, backbone->island_of, backbone->island_count);
    g_autoptr(SgNetwork) by_strength = sg_network_of_groups(
        graph, backbone->links->strength, backbone->island_of, backbone->island_count);
    g_autofree uint32_t *anchor_of = g_new0(uint32_t, backbone->island_count);
    uint32_t count = graph->node_count;
    for (uint32_t island = 0; island < backbone->island_count; island++)
        if (islands->charge[island] > 1)
            anchor_of[island] = count++;
    for (uint32_t v = 0; v < graph->node_count; v++) {
        uint32_t island = backbone->island_of[v];
        if (islands->charge[island] > 1)
            sg_spring_edges_add(backbone->pairs, v, anchor_of[island],
                                ANCHOR * charge_of(backbone->links, v));
        else
            anchor_of[island] = v;
    }
    link_anchors(backbone->pairs, islands, anchor_of, MANY_LINKS);
    link_anchors(backbone->pairs, by_strength, anchor_of, STRONG_LINKS);
    return count;
}

/* Makes islands of the given groups, within which each page then finds its strongest links. */
static void adopt_groups(Backbone *backbone, const uint32_t *groups) {
    const SgGraph *graph = backbone->links->graph;
    for (uint32_t v = 0; v < graph->node_count; v++)
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++)
            if (groups[v] != groups[graph->target[edge]])
                backbone->links->strength[edge] *= OUT_OF_GROUP;
    memcpy(backbone->island_of, groups, sizeof *groups * graph->node_count);
    backbone->island_count = sg_groups_renumber(backbone->island_of, graph->node_count);
}

static SgNetwork *build_network(const SgGraph *graph, const SgLayoutOptions *options) {
    g_auto(SgLinkStrengths) links = sg_link_strengths_of(graph, options->start);
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(SgSpringEdge));
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree uint32_t *island_of = g_new(uint32_t, graph->node_count);
    Backbone backbone = {.links = &links, .pairs = pairs, .edges = edges, .island_of = island_of};
    if (options->groups)
        adopt_groups(&backbone, options->groups);
    for (uint32_t v = 0; v < graph->node_count; v++)
        choose_links(&backbone, v);
    if (!options->groups)
        find_islands(&backbone);
    part_islands(&backbone, options->structural);
    add_bridges(&backbone, options->start, options->structural);
    SgNetwork *network = sg_network_of_spring_edges(add_anchors(&backbone), pairs);
    for (uint32_t v = 0; v < network->node_count; v++)
        network->charge[v] = v < graph->node_count ? charge_of(&links, v) : ANCHOR_CHARGE;
    return network;
}

void sg_place_backbone(const SgGraph *graph, const SgLayoutOptions *options, SgVec *points) {
    g_autoptr(SgNetwork) network = build_network(graph, options);
    g_autofree SgVec *with_anchors = g_new(SgVec, network->node_count);
    SgForceModel model = {.linear = true, .gravity = GRAVITY, .threads = options->threads};
    sg_place_components(network, &model, options->seed, with_anchors);
    memcpy(points, with_anchors, sizeof *points * graph->node_count);
}
