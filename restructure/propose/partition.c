/* The Louvain method (Blondel et al., 2008), in which no node joins a community that is full. The
 * smallest communities are then dissolved into their neighbours until the limits hold. */
#include "restructure/propose/partition.h"

#include "metrics/communities.h"

#include <math.h>

/* At the usual resolution of 1, a large topic falls into arbitrary parts. */
static const double RESOLUTION = 0.5;
enum { MAX_SWEEPS = 8 };

/* What a node or a community stands for: its original nodes, and the weight of their edges. */
typedef struct {
    uint32_t size;
    double strength;
} Mass;

typedef struct {
    const SgGraph *graph;
    const Mass *nodes;
    uint32_t max_size;
    double total_strength;
    uint32_t *communities; /* By node. */
    Mass *masses;          /* By community. */
    double *ties;          /* By community: the weight of the edges tallied so far. */
    GArray *tied;          /* The communities whose `ties` are not zero. */
} Level;

static void level_clear(Level *level) {
    g_free(level->communities);
    g_free(level->masses);
    g_free(level->ties);
    g_array_unref(level->tied);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Level, level_clear)

/* Each node is a community of its own. */
static Level level_of(const SgGraph *graph, const Mass *nodes, uint32_t max_size) {
    size_t room = (size_t)graph->node_count + 1;
    Level level = {graph,
                   nodes,
                   max_size,
                   .communities = g_new0(uint32_t, room),
                   .masses = g_memdup2(nodes, room * sizeof *nodes),
                   .ties = g_new0(double, room),
                   .tied = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    for (uint32_t node = 0; node < graph->node_count; node++) {
        level.communities[node] = node;
        level.total_strength += nodes[node].strength;
    }
    return level;
}

static void move_node(Level *level, uint32_t node, uint32_t community) {
    Mass *from = &level->masses[level->communities[node]], *to = &level->masses[community];
    from->size -= level->nodes[node].size;
    from->strength -= level->nodes[node].strength;
    to->size += level->nodes[node].size;
    to->strength += level->nodes[node].strength;
    level->communities[node] = community;
}

static void tally_ties(Level *level, uint32_t node) {
    const SgGraph *graph = level->graph;
    for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++) {
        uint32_t community = level->communities[graph->target[edge]];
        if (level->ties[community] == 0)
            g_array_append_val(level->tied, community);
        level->ties[community] += graph->weight[edge];
    }
}

static void forget_ties(Level *level) {
    for (guint i = 0; i < level->tied->len; i++)
        level->ties[g_array_index(level->tied, uint32_t, i)] = 0;
    g_array_set_size(level->tied, 0);
}

static bool has_room(const Level *level, uint32_t community, uint32_t size) {
    return level->masses[community].size + size <= level->max_size;
}

/* The tallied community in which the node adds most to the modularity; its own if none is better.
 */
static uint32_t best_community(const Level *level, uint32_t node) {
    Mass mass = level->nodes[node];
    double expected = RESOLUTION * mass.strength / level->total_strength;
    uint32_t own = level->communities[node], best = own;
    double best_gain = level->ties[own] - expected * (level->masses[own].strength - mass.strength);
    for (guint i = 0; i < level->tied->len; i++) {
        uint32_t other = g_array_index(level->tied, uint32_t, i);
        double gain = level->ties[other] - expected * level->masses[other].strength;
        if (other != own && gain > best_gain && has_room(level, other, mass.size)) {
            best = other;
            best_gain = gain;
        }
    }
    return best;
}

/* The community with room for `count` nodes of another to which they are tied most closely for its
 * size, or SG_NONE. By modularity, small communities would collect whatever fits nowhere. */
static uint32_t nearest_community(Level *level, const uint32_t *nodes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        tally_ties(level, nodes[i]);
    uint32_t own = level->communities[nodes[0]], nearest = SG_NONE;
    double greatest = 0;
    for (guint i = 0; i < level->tied->len; i++) {
        uint32_t other = g_array_index(level->tied, uint32_t, i);
        double closeness = level->ties[other] / sqrt(level->masses[other].strength);
        if (other != own && closeness > greatest && has_room(level, other, count)) {
            nearest = other;
            greatest = closeness;
        }
    }
    forget_ties(level);
    return nearest;
}

/* Moves each node to its best community, as long as that helps. No community falls below
 * `min_size`. */
static void move_nodes(Level *level, uint32_t min_size) {
    bool has_moved = true;
    for (int sweep = 0; has_moved && sweep < MAX_SWEEPS; sweep++) {
        has_moved = false;
        for (uint32_t node = 0; node < level->graph->node_count; node++) {
            uint32_t own = level->communities[node];
            Mass mass = level->nodes[node];
            if (level->masses[own].size < min_size + mass.size || mass.strength == 0)
                continue;
            tally_ties(level, node);
            uint32_t best = best_community(level, node);
            forget_ties(level);
            has_moved |= best != own;
            move_node(level, node, best);
        }
    }
}

/* Finds communities, then the communities of those, and refines the result on the way back. */
static void find_communities(Level *level) {
    uint32_t node_count = level->graph->node_count;
    move_nodes(level, 0);
    g_autofree uint32_t *groups =
        g_memdup2(level->communities, ((size_t)node_count + 1) * sizeof(uint32_t));
    uint32_t count = sg_number_by_size(groups, node_count);
    if (count == node_count)
        return;
    g_autoptr(SgGraph) graph = sg_graph_contract(level->graph, groups, count, level->graph->weight);
    g_autofree Mass *masses = g_new0(Mass, (size_t)count + 1);
    for (uint32_t node = 0; node < node_count; node++)
        masses[groups[node]] = level->masses[level->communities[node]];
    g_auto(Level) coarse = level_of(graph, masses, level->max_size);
    find_communities(&coarse);
    for (uint32_t node = 0; node < node_count; node++)
        move_node(level, node, coarse.communities[groups[node]]);
    move_nodes(level, 0);
}

/* The nodes of a community go together to its best neighbour. If none has room for all, each goes
 * where it can, and at worst to `rest`. Once that is full, what remains is the new rest. */
static void dissolve(Level *level, uint32_t community, GArray **members, uint32_t *rest) {
    g_autoptr(GArray) nodes = g_steal_pointer(&members[community]);
    uint32_t nearest = nearest_community(level, (uint32_t *)nodes->data, nodes->len);
    for (guint i = 0; i < nodes->len; i++) {
        uint32_t node = g_array_index(nodes, uint32_t, i);
        uint32_t to = nearest != SG_NONE ? nearest : nearest_community(level, &node, 1);
        if (to == SG_NONE) {
            bool is_full = *rest == SG_NONE || (*rest != community && !has_room(level, *rest, 1));
            to = *rest = is_full ? community : *rest;
        }
        move_node(level, node, to);
        if (!members[to])
            members[to] = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        g_array_append_val(members[to], node);
    }
}

typedef struct {
    uint32_t size;
    uint32_t community;
} Entry;

static int smallest_first(const void *left, const void *right, void *data G_GNUC_UNUSED) {
    const Entry *a = left, *b = right;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return (a->community > b->community) - (a->community < b->community);
}

static void enqueue(GSequence *queue, const Level *level, uint32_t community) {
    Entry entry = {level->masses[community].size, community};
    g_sequence_insert_sorted(queue, g_memdup2(&entry, sizeof entry), smallest_first, NULL);
}

/* Returns the rest. */
static uint32_t enforce_limits(Level *level, SgPartitionLimits limits) {
    uint32_t node_count = level->graph->node_count, count = 0, rest = SG_NONE;
    g_autofree GArray **members = g_new0(GArray *, (size_t)node_count + 1);
    g_autoptr(GSequence) queue = g_sequence_new(g_free);
    for (uint32_t node = 0; node < node_count; node++) {
        uint32_t community = level->communities[node];
        if (!members[community]) {
            members[community] = g_array_new(FALSE, FALSE, sizeof(uint32_t));
            enqueue(queue, level, community);
            count++;
        }
        g_array_append_val(members[community], node);
    }
    while (!g_sequence_is_empty(queue)) {
        Entry smallest = *(Entry *)g_sequence_get(g_sequence_get_begin_iter(queue));
        g_sequence_remove(g_sequence_get_begin_iter(queue));
        if (smallest.size != level->masses[smallest.community].size) {
            enqueue(queue, level, smallest.community);
        } else if (count > limits.max_count || smallest.size < limits.min_size) {
            dissolve(level, smallest.community, members, &rest);
            count -= !members[smallest.community];
        }
    }
    for (uint32_t community = 0; community < node_count; community++)
        g_clear_pointer(&members[community], g_array_unref);
    return rest;
}

uint32_t *sg_partition(const SgGraph *graph, SgPartitionLimits limits, uint32_t *rest) {
    g_autofree Mass *nodes = g_new0(Mass, (size_t)graph->node_count + 1);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        nodes[node].size = 1;
        for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++)
            nodes[node].strength += graph->weight[edge];
    }
    g_auto(Level) level = level_of(graph, nodes, limits.max_size);
    find_communities(&level);
    uint32_t gathered = enforce_limits(&level, limits), member = SG_NONE;
    move_nodes(&level, limits.min_size);
    for (uint32_t node = 0; node < graph->node_count; node++)
        member = level.communities[node] == gathered ? node : member;
    sg_number_by_size(level.communities, graph->node_count);
    *rest = member == SG_NONE ? SG_NONE : level.communities[member];
    return g_steal_pointer(&level.communities);
}
