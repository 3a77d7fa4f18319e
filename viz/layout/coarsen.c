/* Heavy-edge matching, as in Hu (2006). Matching alone stalls on a hub, which can pair with only
 * one of its many neighbours. So nodes that share an already matched best neighbour pair with each
 * other. */
#include "viz/layout/coarsen.h"

#include "base/large_array.h"
#include "viz/layout/groups.h"

#include <string.h>

/* An unmatched neighbour is not used if its score is below this share of the best. */
#define MIN_SHARE_OF_BEST 0.5F

typedef struct {
    uint32_t best;
    uint32_t best_unmatched; /* SG_NONE if none is good enough. */
} Choice;

static uint32_t *shuffled(uint32_t count, GRand *random) {
    uint32_t *order = sg_new_large0(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = g_rand_int(random) % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

/* A spring to a hub says little about where a node belongs, so it is divided by the total strength
 * at its other end. That also keeps the coarse nodes similar in size. */
static float *inverse_strengths(const SgNetwork *network) {
    float *inverses = sg_new_large(float, network->node_count);
    for (uint32_t v = 0; v < network->node_count; v++)
        inverses[v] = 1 / sg_network_strength(network, v);
    return inverses;
}

static Choice choose_partner(const SgNetwork *network, uint32_t v, const float *inverses,
                             const uint32_t *pair_of) {
    Choice choice = {v, SG_NONE};
    float best_score = 0;
    float best_unmatched_score = 0;
    for (uint32_t s = network->first[v]; s < network->first[v + 1]; s++) {
        uint32_t other = network->springs[s].target;
        float score = network->springs[s].strength * inverses[other];
        if (score > best_score) {
            best_score = score;
            choice.best = other;
        }
        if (score > best_unmatched_score && pair_of[other] == SG_NONE) {
            best_unmatched_score = score;
            choice.best_unmatched = other;
        }
    }
    if (best_unmatched_score < MIN_SHARE_OF_BEST * best_score)
        choice.best_unmatched = SG_NONE;
    return choice;
}

static SgNetwork *match_pairs(const SgNetwork *network, GRand *random, uint32_t *pair_of) {
    uint32_t n = network->node_count;
    g_autofree uint32_t *order = shuffled(n, random);
    g_autofree float *inverses = inverse_strengths(network);
    g_autofree uint32_t *unmatched_neighbour_of = g_new(uint32_t, n);
    memset(unmatched_neighbour_of, 0xFF, sizeof *unmatched_neighbour_of * n);
    memset(pair_of, 0xFF, sizeof *pair_of * n);
    for (uint32_t i = 0; i < n; i++) {
        uint32_t v = order[i];
        if (pair_of[v] != SG_NONE)
            continue;
        Choice choice = choose_partner(network, v, inverses, pair_of);
        pair_of[v] = v;
        if (choice.best_unmatched != SG_NONE) {
            pair_of[choice.best_unmatched] = v;
        } else if (unmatched_neighbour_of[choice.best] == SG_NONE) {
            unmatched_neighbour_of[choice.best] = v;
        } else {
            pair_of[v] = unmatched_neighbour_of[choice.best];
            unmatched_neighbour_of[choice.best] = SG_NONE;
        }
    }
    return sg_network_contracted(network, pair_of, sg_groups_renumber(pair_of, n));
}

/* Matches twice. One matching leaves a site most of its links, so a level for each would double the
 * cost. */
SgNetwork *sg_coarsen(const SgNetwork *network, GRand *random, uint32_t *coarse_of) {
    g_autoptr(SgNetwork) half = match_pairs(network, random, coarse_of);
    g_autofree uint32_t *quarter_of = g_new(uint32_t, half->node_count);
    SgNetwork *quarter = match_pairs(half, random, quarter_of);
    for (uint32_t v = 0; v < network->node_count; v++)
        coarse_of[v] = quarter_of[coarse_of[v]];
    return quarter;
}
