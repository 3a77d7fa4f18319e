/* The Louvain method (Blondel et al., 2008): move nodes to their best groups, contract the groups,
 * and repeat. A group gains the springs within it and pays for each pair of charges in it; with
 * each node charged by the strength of its springs, that is modularity.
 *
 * igraph's Leiden method makes much the same maps, at a higher cost. One round of it took 27 ms
 * against 6 on the JDK's documentation, and 8.9 s against 1.4, with 460 MB more, on a million
 * pages. The share of a page's ten nearest neighbours in its own folder was 0.967 against 0.969 on
 * the JDK's, 0.953 against 0.956 on Rust's, and 0.901 against 0.897 on Python's. It would also have
 * to wait for PageRank, since igraph runs one job at a time. */
#include "viz/layout/communities.h"

#include "viz/layout/groups.h"

enum { MOST_SWEEPS = 4 };

typedef struct {
    const SgNetwork *network;
    float cost; /* Of a pair of unit charges. */
    uint32_t *group_of;
    double *group_charge;
    float *tie_to;     /* By group, from the node being moved; otherwise 0. */
    uint32_t *touched; /* The groups whose `tie_to` is not 0. */
} Search;

static bool move_to_best_group(Search *search, uint32_t v) {
    const SgNetwork *network = search->network;
    uint32_t count = 0;
    for (uint32_t s = network->first[v]; s < network->first[v + 1]; s++) {
        uint32_t group = search->group_of[network->springs[s].target];
        if (search->tie_to[group] == 0)
            search->touched[count++] = group;
        search->tie_to[group] += network->springs[s].strength;
    }
    uint32_t own = search->group_of[v];
    search->group_charge[own] -= network->charge[v];
    double cost = search->cost * network->charge[v];
    uint32_t best = own;
    double best_gain = search->tie_to[own] - cost * search->group_charge[own];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t group = search->touched[i];
        double gain = search->tie_to[group] - cost * search->group_charge[group];
        search->tie_to[group] = 0;
        if (gain > best_gain) {
            best_gain = gain;
            best = group;
        }
    }
    search->group_charge[best] += network->charge[v];
    search->group_of[v] = best;
    return best != own;
}

static uint32_t improve(const SgNetwork *network, float cost, uint32_t *group_of) {
    uint32_t n = network->node_count;
    g_autofree double *group_charge = g_new(double, n);
    g_autofree float *tie_to = g_new0(float, n);
    g_autofree uint32_t *touched = g_new(uint32_t, n);
    for (uint32_t v = 0; v < n; v++) {
        group_of[v] = v;
        group_charge[v] = network->charge[v];
    }
    Search search = {network, cost, group_of, group_charge, tie_to, touched};
    bool moved = true;
    for (int sweep = 0; moved && sweep < MOST_SWEEPS; sweep++) {
        moved = false;
        for (uint32_t v = 0; v < n; v++)
            moved |= move_to_best_group(&search, v);
    }
    return sg_groups_renumber(group_of, n);
}

uint32_t sg_communities(const SgNetwork *network, float resolution, uint32_t *community_of) {
    uint32_t n = network->node_count;
    g_autofree float *strengths = g_new(float, n);
    double total = 0;
    for (uint32_t v = 0; v < n; v++) {
        strengths[v] = sg_network_strength(network, v);
        total += strengths[v];
    }
    SgNetwork weighed = *network;
    weighed.charge = strengths;
    float cost = total > 0 ? (float)(resolution / total) : 0;
    uint32_t count = improve(&weighed, cost, community_of);
    g_autofree uint32_t *group_of = g_new(uint32_t, count);
    g_autoptr(SgNetwork) coarse = sg_network_contracted(&weighed, community_of, count);
    while ((count = improve(coarse, cost, group_of)) < coarse->node_count) {
        for (uint32_t v = 0; v < n; v++)
            community_of[v] = group_of[community_of[v]];
        g_autoptr(SgNetwork) finer = coarse;
        coarse = sg_network_contracted(finer, group_of, count);
    }
    return count;
}
