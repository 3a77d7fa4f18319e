#include "viz/layout/components.h"

#include "base/large_array.h"
#include "viz/layout/circle_packing.h"
#include "viz/layout/groups.h"
#include "viz/layout/layout_options.h"
#include "viz/layout/multilevel.h"
#include "viz/layout/quadtree.h"

#include <stdlib.h>
#include <string.h>

/* Free space around each component, so that components are further apart than the nodes within
 * one. */
#define MARGIN (0.75F * (float)SG_LAYOUT_SPACING)

typedef struct {
    uint32_t component;
    float radius;
} Extent;

static SgGroups find_components(const SgNetwork *network) {
    uint32_t n = network->node_count;
    g_autofree uint32_t *component_of = sg_new_large(uint32_t, n);
    g_autofree uint32_t *stack = g_new(uint32_t, n);
    memset(component_of, 0xFF, sizeof *component_of * n);
    uint32_t count = 0;
    for (uint32_t root = 0; root < n; root++) {
        if (component_of[root] != SG_NONE)
            continue;
        component_of[root] = count;
        stack[0] = root;
        for (uint32_t stack_size = 1; stack_size > 0;) {
            uint32_t v = stack[--stack_size];
            for (uint32_t s = network->first[v]; s < network->first[v + 1]; s++) {
                uint32_t next = network->springs[s].target;
                if (component_of[next] == SG_NONE) {
                    component_of[next] = count;
                    stack[stack_size++] = next;
                }
            }
        }
        count++;
    }
    return sg_groups_of(component_of, n, count);
}

/* The network of one component. `numbers` is scratch space, with an entry for each node of
 * `whole`. */
static SgNetwork *extract(const SgNetwork *whole, const uint32_t *members, uint32_t count,
                          uint32_t *numbers) {
    size_t spring_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        numbers[members[i]] = i;
        spring_count += whole->first[members[i] + 1] - whole->first[members[i]];
    }
    SgNetwork *part = sg_network_new(count, spring_count);
    for (uint32_t i = 0, next = 0; i < count; i++) {
        for (uint32_t s = whole->first[members[i]]; s < whole->first[members[i] + 1]; s++)
            part->springs[next++] =
                (SgSpring){numbers[whole->springs[s].target], whole->springs[s].strength};
        part->first[i + 1] = next;
        part->charge[i] = whole->charge[members[i]];
    }
    return part;
}

/* Centres and scales the points, and returns the radius of a circle that holds them. */
static float normalise(const SgNetwork *network, SgVec *points) {
    g_autoptr(SgQuadtree) tree = sg_quadtree_new(network->node_count);
    sg_quadtree_build(tree, points, network->charge);
    SgVec middle = sg_vec_scale(sg_vec_add(tree->cells[0].low, tree->cells[0].high), 0.5F);
    float spacing = sg_quadtree_spacing(tree);
    float scale = spacing > 0 ? (float)SG_LAYOUT_SPACING / spacing : 1;
    float radius = 0;
    for (uint32_t v = 0; v < network->node_count; v++) {
        points[v] = sg_vec_scale(sg_vec_subtract(points[v], middle), scale);
        radius = MAX(radius, sg_vec_length(points[v]));
    }
    return radius;
}

static int compare_extents(const void *first, const void *second) {
    const Extent *a = first;
    const Extent *b = second;
    if (a->radius != b->radius)
        return a->radius > b->radius ? -1 : 1;
    return a->component < b->component ? -1 : 1;
}

/* `local` has the points of each component about its own centre, in the order of the members. */
static void pack(const SgGroups *components, Extent *extents, const SgVec *local, SgVec *points) {
    qsort(extents, components->count, sizeof *extents, compare_extents);
    g_autofree SgDisc *discs = g_new0(SgDisc, components->count);
    for (uint32_t i = 0; i < components->count; i++)
        discs[i].radius = extents[i].radius + MARGIN;
    sg_pack_discs(discs, components->count, 0);
    for (uint32_t i = 0; i < components->count; i++) {
        uint32_t component = extents[i].component;
        for (uint32_t m = components->first[component]; m < components->first[component + 1]; m++)
            points[components->members[m]] =
                sg_vec_add(local[m], (SgVec){(float)discs[i].x, (float)discs[i].y});
    }
}

void sg_place_components(const SgNetwork *network, const SgForceModel *model, uint32_t seed,
                         SgVec *points) {
    uint32_t n = network->node_count;
    g_auto(SgGroups) components = find_components(network);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree Extent *extents = g_new(Extent, components.count);
    g_autofree SgVec *local = sg_new_large0(SgVec, n);
    g_autofree uint32_t *numbers = g_new(uint32_t, n);
    for (uint32_t c = 0; c < components.count; c++) {
        uint32_t first = components.first[c];
        uint32_t size = sg_groups_size(&components, c);
        extents[c] = (Extent){c, 0};
        if (size == 1)
            continue;
        g_autoptr(SgNetwork) copy =
            size < n ? extract(network, components.members + first, size, numbers) : NULL;
        const SgNetwork *part = copy ? copy : network;
        sg_multilevel(part, model, (double)size / n, random, local + first);
        extents[c].radius = normalise(part, local + first);
    }
    pack(&components, extents, local, points);
}
