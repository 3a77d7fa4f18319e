#include "viz/layout/multilevel.h"

#include "base/large_array.h"
#include "viz/layout/coarsen.h"

#include <string.h>

enum { COARSEST_NODES = 8, MAX_NODES_TO_RETRY = 200, MAX_TRIES = 6 };

/* The iterations of a level fall with a power of its size. They are cheap on small levels, which
 * decide the overall shape. On large ones the slow decay makes up for the deeper quadtree and the
 * cache misses. */
#define MAX_ITERATIONS 80
#define REFERENCE_NODES 10000
#define REFERENCE_ITERATIONS 48
#define DECAY_BELOW_REFERENCE 0.5
#define DECAY_ABOVE_REFERENCE 0.15
/* Linear springs converge sooner. */
#define LINEAR_ITERATION_SHARE 0.55F

/* A node starts this share of the way from its coarse node towards its neighbours. */
#define TOWARDS_NEIGHBOURS 0.4F
/* In units of the mean spacing of the coarse nodes. */
#define JITTER 0.05F

typedef struct {
    const SgForceModel *model;
    double share;
    unsigned tries;
    GRand *random;
} Job;

static SgVec random_offset(GRand *random, float limit) {
    float x = (float)g_rand_double_range(random, -limit, limit);
    return (SgVec){x, (float)g_rand_double_range(random, -limit, limit)};
}

static unsigned iterations_for(const Job *job, uint32_t node_count) {
    double size = node_count / job->share / REFERENCE_NODES;
    double iterations =
        REFERENCE_ITERATIONS / pow(size, size < 1 ? DECAY_BELOW_REFERENCE : DECAY_ABOVE_REFERENCE);
    iterations *= job->model->linear ? LINEAR_ITERATION_SHARE : 1;
    return (unsigned)MIN(iterations, MAX_ITERATIONS);
}

/* Prolongation: each node starts near its coarse node, on the side of its neighbours. */
static void prolong(const SgNetwork *network, const uint32_t *coarse_of, const SgVec *coarse_points,
                    float spacing, GRand *random, SgVec *points) {
    for (uint32_t v = 0; v < network->node_count; v++) {
        SgVec coarse_point = coarse_points[coarse_of[v]];
        SgVec pull = {0, 0};
        float strength = 0;
        for (uint32_t s = network->first[v]; s < network->first[v + 1]; s++) {
            SgSpring spring = network->springs[s];
            SgVec along = sg_vec_subtract(coarse_points[coarse_of[spring.target]], coarse_point);
            pull = sg_vec_add(pull, sg_vec_scale(along, spring.strength));
            strength += spring.strength;
        }
        SgVec shift =
            sg_vec_clamp_length(sg_vec_scale(pull, TOWARDS_NEIGHBOURS / strength), spacing);
        points[v] =
            sg_vec_add(sg_vec_add(coarse_point, shift), random_offset(random, JITTER * spacing));
    }
}

// NOLINTBEGIN(misc-no-recursion): each level is a fraction of the one before.
static void place(const Job *job, const SgNetwork *network, SgVec *points);

static void place_once(const Job *job, const SgNetwork *network, SgVec *points) {
    uint32_t n = network->node_count;
    if (n <= COARSEST_NODES) {
        for (uint32_t v = 0; v < n; v++)
            points[v] = random_offset(job->random, 1);
    } else {
        g_autofree uint32_t *coarse_of = sg_new_large(uint32_t, n);
        g_autoptr(SgNetwork) coarse = sg_coarsen(network, job->random, coarse_of);
        g_autofree SgVec *coarse_points = sg_new_large(SgVec, coarse->node_count);
        place(job, coarse, coarse_points);
        float spacing = sg_mean_spacing(coarse_points, coarse->node_count);
        prolong(network, coarse_of, coarse_points, spacing, job->random, points);
    }
    sg_scale_to_equilibrium(network, job->model, points);
    sg_relax(network, job->model, iterations_for(job, n), points);
}

/* No finer level undoes a twist in the coarse ones, so those are tried several times. */
static void place(const Job *job, const SgNetwork *network, SgVec *points) {
    if (network->node_count > MAX_NODES_TO_RETRY || job->tries <= 1) {
        place_once(job, network, points);
        return;
    }
    Job once = *job;
    once.tries = 1;
    double min_energy = 0;
    for (unsigned i = 0; i < job->tries; i++) {
        SgVec attempt[MAX_NODES_TO_RETRY];
        place_once(&once, network, attempt);
        double energy = sg_energy(network, job->model, attempt);
        if (i == 0 || energy < min_energy) {
            min_energy = energy;
            memcpy(points, attempt, sizeof *points * network->node_count);
        }
    }
}
// NOLINTEND(misc-no-recursion)

void sg_multilevel(const SgNetwork *network, const SgForceModel *model, double share, GRand *random,
                   SgVec *points) {
    Job job = {model, share, (unsigned)ceil(share * MAX_TRIES), random};
    place(&job, network, points);
}
