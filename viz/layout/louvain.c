/* The Louvain method (Blondel et al., 2008): move nodes to their best groups, contract the groups,
 * and repeat. The objective is the spring strength within groups, less a cost for each pair of
 * charges in one group. With each node's charge set to its weighted degree, that is modularity.
 *
 * igraph's Leiden method makes much the same maps, at a higher cost. One round of it took 27 ms
 * against 6 on the JDK's documentation, and 8.9 s against 1.4, with 460 MB more, on a million
 * pages. The share of a page's ten nearest neighbours in its own folder was 0.967 against 0.969 on
 * the JDK's, 0.953 against 0.956 on Rust's, and 0.901 against 0.897 on Python's. It would also have
 * to wait for PageRank, since igraph runs one job at a time. */
#include "viz/layout/louvain.h"

#include "base/large_array.h"
#include "viz/layout/groups.h"

enum { MAX_SWEEPS = 4 };

typedef struct {
    const SgNetwork *network;
    float cost; /* Of a pair of unit charges. */
    uint32_t *group_of;
    double *group_charge;
    float *strength_to; /* By group, from the node being moved; otherwise 0. */
    uint32_t *touched;  /* The groups whose `strength_to` is not 0. */
} LocalMoving;

static bool move_to_best_group(LocalMoving *moving, uint32_t v) {
    const SgNetwork *network = moving->network;
    uint32_t count = 0;
    for (uint32_t s = network->first[v]; s < network->first[v + 1]; s++) {
        uint32_t group = moving->group_of[network->springs[s].target];
        if (moving->strength_to[group] == 0)
            moving->touched[count++] = group;
        moving->strength_to[group] += network->springs[s].strength;
    }
    uint32_t own = moving->group_of[v];
    moving->group_charge[own] -= network->charge[v];
    double cost = moving->cost * network->charge[v];
    uint32_t best = own;
    double best_gain = moving->strength_to[own] - cost * moving->group_charge[own];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t group = moving->touched[i];
        double gain = moving->strength_to[group] - cost * moving->group_charge[group];
        moving->strength_to[group] = 0;
        if (gain > best_gain) {
            best_gain = gain;
            best = group;
        }
    }
    moving->group_charge[best] += network->charge[v];
    moving->group_of[v] = best;
    return best != own;
}

static uint32_t move_nodes(const SgNetwork *network, float cost, uint32_t *group_of) {
    uint32_t n = network->node_count;
    g_autofree double *group_charge = sg_new_large(double, n);
    g_autofree float *strength_to = sg_new_large0(float, n);
    g_autofree uint32_t *touched = g_new(uint32_t, n);
    for (uint32_t v = 0; v < n; v++) {
        group_of[v] = v;
        group_charge[v] = network->charge[v];
    }
    LocalMoving moving = {network, cost, group_of, group_charge, strength_to, touched};
    bool moved = true;
    for (int sweep = 0; moved && sweep < MAX_SWEEPS; sweep++) {
        moved = false;
        for (uint32_t v = 0; v < n; v++)
            moved |= move_to_best_group(&moving, v);
    }
    return sg_groups_renumber(group_of, n);
}

uint32_t sg_louvain(const SgNetwork *network, uint32_t *community_of) {
    uint32_t n = network->node_count;
    g_autofree float *strengths = g_new(float, n);
    double total = 0;
    for (uint32_t v = 0; v < n; v++) {
        strengths[v] = sg_network_strength(network, v);
        total += strengths[v];
    }
    SgNetwork weighted = *network;
    weighted.charge = strengths;
    float cost = total > 0 ? (float)(1 / total) : 0;
    uint32_t count = move_nodes(&weighted, cost, community_of);
    g_autofree uint32_t *group_of = g_new(uint32_t, count);
    g_autoptr(SgNetwork) coarse = sg_network_contracted(&weighted, community_of, count);
    while ((count = move_nodes(coarse, cost, group_of)) < coarse->node_count) {
        for (uint32_t v = 0; v < n; v++)
            community_of[v] = group_of[community_of[v]];
        g_autoptr(SgNetwork) finer = coarse;
        coarse = sg_network_contracted(finer, group_of, count);
    }
    return count;
}
