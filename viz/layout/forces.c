/* Hu moves one node after another, each by the full step along its force. Here all move at once,
 * so that threads cannot change the result. To make up for it, a node moves no further than its
 * stiffness says it should, and keeps some of its speed. */
#include "viz/layout/forces.h"

#include "base/parallel.h"
#include "viz/layout/lanes.h"
#include "viz/layout/repulsion.h"

enum { SPRINGS_PER_ITEM = 1 << 15 };

/* As shares of the room that a node has. */
#define FIRST_STEP 15.0F
#define LAST_STEP 0.1F
#define SOFTENING 0.01F

/* Pushes from all sides mostly cancel, so a node is far less stiff than their sum suggests. */
#define PUSH_STIFFNESS 0.33F

/* The share of its last move that a node keeps. Linear springs would go on swinging with more. */
#define MOMENTUM 0.9F
#define LINEAR_MOMENTUM 0.7F

typedef struct {
    const SgNetwork *network;
    const SgForces *forces;
    float step;
    const SgVec *points;
    const SgLoad *repulsion;
    SgVec *moves;
} Round;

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

/* The sum of pull times length over all springs. */
static double spring_work(const SgNetwork *network, bool linear, const SgVec *points) {
    double sum = 0;
    for (uint32_t v = 0; v < network->node_count; v++) {
        for (uint32_t s = network->first[v]; s < network->first[v + 1]; s++) {
            double length = sg_vec_distance(points[v], points[network->springs[s].target]);
            sum += network->springs[s].strength * length * length * (linear ? 1 : length) / 2;
        }
    }
    return sum;
}

double sg_energy(const SgNetwork *network, const SgForces *forces, const SgVec *points) {
    double energy = spring_work(network, forces->linear, points) / (forces->linear ? 2 : 3);
    for (uint32_t v = 0; v < network->node_count; v++) {
        double potential = forces->gravity * sg_vec_square(points[v]) / 2;
        for (uint32_t other = 0; other < v; other++)
            potential -= network->charge[other] * logf(sg_vec_distance(points[v], points[other]));
        energy += network->charge[v] * potential;
    }
    return energy;
}

/* In balance, the work of springs and gravity equals the sum of q * q' over all pairs. */
void sg_balance(const SgNetwork *network, const SgForces *forces, SgVec *points) {
    centre(network, points);
    double springs = spring_work(network, forces->linear, points);
    double gravity = 0;
    double pairs = 0;
    double charge = 0;
    for (uint32_t v = 0; v < network->node_count; v++) {
        gravity += forces->gravity * network->charge[v] * sg_vec_square(points[v]);
        pairs += charge * network->charge[v];
        charge += network->charge[v];
    }
    if (springs <= 0)
        return;
    double scale = forces->linear ? sqrt(pairs / (springs + gravity)) : cbrt(pairs / springs);
    for (uint32_t v = 0; v < network->node_count; v++)
        points[v] = sg_vec_scale(points[v], (float)scale);
}

/* The pull of a node's springs, a vector of them at a time. */
static SgLoad pull_on(const Round *round, uint32_t v) {
    const SgNetwork *network = round->network;
    const SgVec *points = round->points;
    bool linear = round->forces->linear;
    const SgSpring *spring = network->springs + network->first[v];
    const SgSpring *end = network->springs + network->first[v + 1];
    SgLanes force_x = {0};
    SgLanes force_y = {0};
    SgLanes pulls = {0};
    for (; end - spring >= SG_LANES; spring += SG_LANES) {
        SgVec a = points[spring[0].target];
        SgVec b = points[spring[1].target];
        SgVec c = points[spring[2].target];
        SgVec d = points[spring[3].target];
        SgLanes dx = (SgLanes){a.x, b.x, c.x, d.x} - points[v].x;
        SgLanes dy = (SgLanes){a.y, b.y, c.y, d.y} - points[v].y;
        SgLanes pull = {spring[0].strength, spring[1].strength, spring[2].strength,
                        spring[3].strength};
        if (!linear)
            pull *= sg_lanes_sqrt(dx * dx + dy * dy);
        force_x += dx * pull;
        force_y += dy * pull;
        pulls += pull;
    }
    SgLoad load = {{sg_lanes_sum(force_x), sg_lanes_sum(force_y)}, sg_lanes_sum(pulls)};
    for (; spring < end; spring++) {
        SgVec along = sg_vec_subtract(points[spring->target], points[v]);
        float pull = spring->strength * (linear ? 1 : sg_vec_length(along));
        load.force = sg_vec_add(load.force, sg_vec_scale(along, pull));
        load.stiffness += pull;
    }
    return load;
}

static SgLoad load_on(const Round *round, uint32_t v) {
    SgLoad springs = pull_on(round, v);
    SgLoad push = round->repulsion[v];
    SgVec field =
        sg_vec_subtract(push.force, sg_vec_scale(round->points[v], round->forces->gravity));
    float charge = round->network->charge[v];
    return (SgLoad){
        sg_vec_add(springs.force, sg_vec_scale(field, charge)),
        springs.stiffness + (PUSH_STIFFNESS * push.stiffness + round->forces->gravity) * charge,
    };
}

/* The first node whose springs begin in `item` or after it. */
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

static void plan_moves(size_t item, G_GNUC_UNUSED unsigned worker, void *data) {
    const Round *round = data;
    float momentum = round->forces->linear ? LINEAR_MOMENTUM : MOMENTUM;
    uint32_t end = first_node_of(round->network, item + 1);
    for (uint32_t v = first_node_of(round->network, item); v < end; v++) {
        SgLoad load = load_on(round, v);
        SgVec move = sg_vec_scale(round->moves[v], momentum);
        if (load.stiffness > 0)
            move = sg_vec_add(move, sg_vec_scale(load.force, 1 / load.stiffness));
        round->moves[v] = sg_vec_limit(move, round->step);
    }
}

float sg_room_per_node(const SgVec *points, uint32_t count) {
    double squares = 0;
    for (uint32_t v = 0; v < count; v++)
        squares += sg_vec_square(points[v]);
    return (float)(sqrt(2 * G_PI * squares) / count);
}

void sg_settle(const SgNetwork *network, const SgForces *forces, unsigned rounds, SgVec *points) {
    uint32_t n = network->node_count;
    g_autoptr(SgQuadtree) tree = sg_quadtree_new(n);
    g_autofree SgLoad *repulsion = g_new(SgLoad, n);
    g_autofree SgVec *moves = g_new0(SgVec, n);
    float room = sg_room_per_node(points, n);
    float cooling = powf(LAST_STEP / FIRST_STEP, 1 / (float)rounds);
    Round round = {network, forces, FIRST_STEP * room, points, repulsion, moves};
    for (unsigned i = 0; i < rounds; i++) {
        sg_quadtree_build(tree, points, network->charge);
        sg_repel(tree, SOFTENING * room, forces->threads, repulsion);
        sg_parallel_for(network->first[n] / SPRINGS_PER_ITEM + 1, forces->threads, plan_moves,
                        &round);
        for (uint32_t v = 0; v < n; v++)
            points[v] = sg_vec_add(points[v], moves[v]);
        round.step *= cooling;
    }
}
