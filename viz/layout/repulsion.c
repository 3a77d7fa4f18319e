/* The points of a leaf share one traversal of the tree, each in its own SIMD lane. Every sum is
 * therefore taken in the same order, whatever the number of threads or the processor. */
#include "viz/layout/repulsion.h"

#include "base/parallel.h"
#include "viz/layout/simd.h"

enum { MAX_VECTORS = SG_LEAF_SIZE / SG_LANES, BATCH = 256, LEAVES_PER_ITEM = 48 };
G_STATIC_ASSERT(SG_LEAF_SIZE % SG_LANES == 0);

/* The opening criterion: a cell is far if its diagonal is below this many times its distance. */
#define THETA 1.2F

typedef struct {
    SgFloat4 x, y;
    SgFloat4 force_x, force_y, stiffness;
} Targets;

/* The points of one leaf, and the charges that have yet to act on them. */
typedef struct {
    Targets targets[MAX_VECTORS];
    uint32_t vector_count;
    SgBody sources[BATCH + SG_LEAF_SIZE];
    uint32_t source_count;
    float softening_square;
} Batch;

typedef struct {
    const SgQuadtree *tree;
    float softening;
    SgNodeForce *forces;
} Job;

static void apply_sources(Batch *batch) {
    for (uint32_t i = 0; i < batch->vector_count; i++) {
        Targets targets = batch->targets[i];
        for (uint32_t s = 0; s < batch->source_count; s++) {
            SgFloat4 dx = targets.x - batch->sources[s].at.x;
            SgFloat4 dy = targets.y - batch->sources[s].at.y;
            SgFloat4 square = dx * dx + dy * dy;
            SgFloat4 push = batch->sources[s].charge / (square + batch->softening_square);
            targets.force_x += dx * push;
            targets.force_y += dy * push;
            targets.stiffness += sg_float4_where(square > 0, push);
        }
        batch->targets[i] = targets;
    }
    batch->source_count = 0;
}

static bool is_far(const SgQuadCell *cell, const SgQuadCell *leaf) {
    SgVec at = cell->aggregate.at;
    SgVec above = {MAX(at.x, leaf->low.x), MAX(at.y, leaf->low.y)};
    SgVec nearest = {MIN(above.x, leaf->high.x), MIN(above.y, leaf->high.y)};
    bool holds_leaf = cell->first <= leaf->first && leaf->first < cell->end;
    return !holds_leaf && sg_vec_length_squared(sg_vec_subtract(cell->high, cell->low)) <=
                              THETA * THETA * sg_vec_length_squared(sg_vec_subtract(at, nearest));
}

static void traverse(const SgQuadtree *tree, const SgQuadCell *leaf, Batch *batch) {
    for (uint32_t number = 0; number < tree->cell_count;) {
        const SgQuadCell *cell = &tree->cells[number++];
        if (is_far(cell, leaf)) {
            batch->sources[batch->source_count++] = cell->aggregate;
            number = cell->next;
        } else if (sg_quad_cell_is_leaf(cell)) {
            for (uint32_t i = cell->first; i < cell->end; i++)
                batch->sources[batch->source_count++] = tree->bodies[i];
        }
        if (batch->source_count >= BATCH)
            apply_sources(batch);
    }
    apply_sources(batch);
}

static void repel_leaf(const Job *job, const SgQuadCell *leaf, Batch *batch) {
    const SgQuadtree *tree = job->tree;
    uint32_t count = leaf->end - leaf->first;
    batch->vector_count = (count + SG_LANES - 1) / SG_LANES;
    for (uint32_t i = 0; i < batch->vector_count; i++)
        batch->targets[i] = (Targets){0};
    for (uint32_t i = 0; i < count; i++) {
        batch->targets[i / SG_LANES].x[i % SG_LANES] = tree->bodies[leaf->first + i].at.x;
        batch->targets[i / SG_LANES].y[i % SG_LANES] = tree->bodies[leaf->first + i].at.y;
    }
    traverse(tree, leaf, batch);
    for (uint32_t i = 0; i < count; i++) {
        const Targets *targets = &batch->targets[i / SG_LANES];
        job->forces[tree->nodes[leaf->first + i]] =
            (SgNodeForce){{targets->force_x[i % SG_LANES], targets->force_y[i % SG_LANES]},
                          targets->stiffness[i % SG_LANES]};
    }
}

static void repel_leaves(size_t item, G_GNUC_UNUSED unsigned worker, void *data) {
    const Job *job = data;
    Batch batch;
    batch.source_count = 0;
    batch.softening_square = job->softening * job->softening;
    size_t end = MIN((item + 1) * LEAVES_PER_ITEM, job->tree->leaf_count);
    for (size_t i = item * LEAVES_PER_ITEM; i < end; i++)
        repel_leaf(job, &job->tree->cells[job->tree->leaves[i]], &batch);
}

void sg_compute_repulsion(const SgQuadtree *tree, float softening, unsigned threads,
                          SgNodeForce *forces) {
    Job job = {tree, softening, forces};
    size_t items = (tree->leaf_count + LEAVES_PER_ITEM - 1) / LEAVES_PER_ITEM;
    sg_parallel_for(items, threads, repel_leaves, &job);
}
