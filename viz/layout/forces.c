/* Hu moves one node at a time, each by the full step along its force. Here all move at once, so
 * that threads cannot change the result. To stay stable and still converge fast, a node moves by
 * its force divided by its stiffness, with momentum. */
#include "viz/layout/forces.h"

#include "base/large_array.h"
#include "base/parallel.h"
#include "viz/layout/repulsion.h"
#include "viz/layout/simd.h"

enum { SPRINGS_PER_ITEM = 1 << 15 };

/* In units of the mean spacing of the nodes. */
#define FIRST_STEP 15.0F
#define LAST_STEP 0.1F
#define SOFTENING 0.01F

/* Repulsion from all sides mostly cancels, so a node is far less stiff than the sum suggests. */
#define REPULSION_STIFFNESS 0.33F

/* The share of its last move that a node keeps. With more, linear springs would oscillate. */
#define MOMENTUM 0.9F
#define LINEAR_MOMENTUM 0.7F

typedef struct {
    const SgNetwork *network;
    const SgForceModel *model;
    float step;
    const SgVec *points;
    const SgNodeForce *repulsion;
    SgVec *moves;
} Iteration;

static void centre(const SgNetwork *network, SgVec *points) {
    double x = 0;
    double y = 0;
    double charge = 0;
    for (uint32_t v = 0; v < network->node_count; v++) {
        x += network->charge[v] * points[v].x;
        y += network->charge[v] * points[v].y;
        charge += network->charge[v];
    }
    SgVec middle = {(float)(x / charge), (float)(y / charge)};
    for (uint32_t v = 0; v < network->node_count; v++)
        points[v] = sg_vec_subtract(points[v], middle);
}

/* The sum of force times length over all springs. */
static double spring_virial(const SgNetwork *network, bool linear, const SgVec *points) {
    double sum = 0;
    for (uint32_t v = 0; v < network->node_count; v++) {
        for (uint32_t s = network->first[v]; s < network->first[v + 1]; s++) {
            double length = sg_vec_distance(points[v], points[network->springs[s].target]);
            sum += network->springs[s].strength * length * length * (linear ? 1 : length) / 2;
        }
    }
    return sum;
}

double sg_energy(const SgNetwork *network, const SgForceModel *model, const SgVec *points) {
    double energy = spring_virial(network, model->linear, points) / (model->linear ? 2 : 3);
    for (uint32_t v = 0; v < network->node_count; v++) {
        double potential = model->gravity * sg_vec_length_squared(points[v]) / 2;
        for (uint32_t other = 0; other < v; other++)
            potential -= network->charge[other] * logf(sg_vec_distance(points[v], points[other]));
        energy += network->charge[v] * potential;
    }
    return energy;
}

/* By the virial theorem, the sum of force times length over springs and gravity equals, in
 * equilibrium, the sum of q * q' over all pairs. */
void sg_scale_to_equilibrium(const SgNetwork *network, const SgForceModel *model, SgVec *points) {
    centre(network, points);
    double springs = spring_virial(network, model->linear, points);
    double gravity = 0;
    double pairs = 0;
    double charge = 0;
    for (uint32_t v = 0; v < network->node_count; v++) {
        gravity += model->gravity * network->charge[v] * sg_vec_length_squared(points[v]);
        pairs += charge * network->charge[v];
        charge += network->charge[v];
    }
    if (springs <= 0)
        return;
    double scale = model->linear ? sqrt(pairs / (springs + gravity)) : cbrt(pairs / springs);
    for (uint32_t v = 0; v < network->node_count; v++)
        points[v] = sg_vec_scale(points[v], (float)scale);
}

/* The force of a node's springs, computed four springs at a time. */
static SgNodeForce spring_force(const Iteration *iteration, uint32_t v) {
    const SgNetwork *network = iteration->network;
    const SgVec *points = iteration->points;
    bool linear = iteration->model->linear;
    const SgSpring *spring = network->springs + network->first[v];
    const SgSpring *end = network->springs + network->first[v + 1];
    SgFloat4 force_x = {0};
    SgFloat4 force_y = {0};
    SgFloat4 pulls = {0};
    for (; end - spring >= SG_LANES; spring += SG_LANES) {
        SgVec a = points[spring[0].target];
        SgVec b = points[spring[1].target];
        SgVec c = points[spring[2].target];
        SgVec d = points[spring[3].target];
        SgFloat4 dx = (SgFloat4){a.x, b.x, c.x, d.x} - points[v].x;
        SgFloat4 dy = (SgFloat4){a.y, b.y, c.y, d.y} - points[v].y;
        SgFloat4 pull = {spring[0].strength, spring[1].strength, spring[2].strength,
                         spring[3].strength};
        if (!linear)
            pull *= sg_float4_sqrt(dx * dx + dy * dy);
        force_x += dx * pull;
        force_y += dy * pull;
        pulls += pull;
    }
    SgNodeForce total = {{sg_float4_sum(force_x), sg_float4_sum(force_y)}, sg_float4_sum(pulls)};
    for (; spring < end; spring++) {
        SgVec along = sg_vec_subtract(points[spring->target], points[v]);
        float pull = spring->strength * (linear ? 1 : sg_vec_length(along));
        total.force = sg_vec_add(total.force, sg_vec_scale(along, pull));
        total.stiffness += pull;
    }
    return total;
}

static SgNodeForce total_force(const Iteration *iteration, uint32_t v) {
    SgNodeForce springs = spring_force(iteration, v);
    SgNodeForce push = iteration->repulsion[v];
    SgVec field =
        sg_vec_subtract(push.force, sg_vec_scale(iteration->points[v], iteration->model->gravity));
    float charge = iteration->network->charge[v];
    return (SgNodeForce){
        sg_vec_add(springs.force, sg_vec_scale(field, charge)),
        springs.stiffness +
            (REPULSION_STIFFNESS * push.stiffness + iteration->model->gravity) * charge,
    };
}

/* The first node whose springs begin in or after the work item `item`. */
static uint32_t first_node_of(const SgNetwork *network, size_t item) {
    uint32_t low = 0;
    uint32_t high = network->node_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (network->first[middle] < item * SPRINGS_PER_ITEM)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void compute_moves(size_t item, G_GNUC_UNUSED unsigned worker, void *data) {
    const Iteration *iteration = data;
    float momentum = iteration->model->linear ? LINEAR_MOMENTUM : MOMENTUM;
    uint32_t end = first_node_of(iteration->network, item + 1);
    for (uint32_t v = first_node_of(iteration->network, item); v < end; v++) {
        SgNodeForce total = total_force(iteration, v);
        SgVec move = sg_vec_scale(iteration->moves[v], momentum);
        if (total.stiffness > 0)
            move = sg_vec_add(move, sg_vec_scale(total.force, 1 / total.stiffness));
        iteration->moves[v] = sg_vec_clamp_length(move, iteration->step);
    }
}

float sg_mean_spacing(const SgVec *points, uint32_t count) {
    double squares = 0;
    for (uint32_t v = 0; v < count; v++)
        squares += sg_vec_length_squared(points[v]);
    return (float)(sqrt(2 * G_PI * squares) / count);
}

void sg_relax(const SgNetwork *network, const SgForceModel *model, unsigned iterations,
              SgVec *points) {
    uint32_t n = network->node_count;
    g_autoptr(SgQuadtree) tree = sg_quadtree_new(n);
    g_autofree SgNodeForce *repulsion = sg_new_large(SgNodeForce, n);
    g_autofree SgVec *moves = sg_new_large0(SgVec, n);
    float spacing = sg_mean_spacing(points, n);
    float cooling = powf(LAST_STEP / FIRST_STEP, 1 / (float)iterations);
    Iteration iteration = {network, model, FIRST_STEP * spacing, points, repulsion, moves};
    for (unsigned i = 0; i < iterations; i++) {
        sg_quadtree_build(tree, points, network->charge);
        sg_compute_repulsion(tree, SOFTENING * spacing, model->threads, repulsion);
        sg_parallel_for(network->first[n] / SPRINGS_PER_ITEM + 1, model->threads, compute_moves,
                        &iteration);
        for (uint32_t v = 0; v < n; v++)
            points[v] = sg_vec_add(points[v], moves[v]);
        iteration.step *= cooling;
    }
}
