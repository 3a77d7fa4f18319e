/* The sections layout: a bubble for each section, with its most linked pages in the middle. */
#include "viz/layout/algorithms.h"

#include "viz/categories.h"
#include "viz/layout/circle_packing.h"
#include "viz/layout/groups.h"
#include "viz/layout/network.h"

#include <stdlib.h>

/* The largest bubbles each take the best of the positions around earlier ones. The rest go in
 * rings. */
enum { MAX_OPTIMISED_BUBBLES = 64, CANDIDATES_PER_BUBBLE = 36 };

/* Vogel's sunflower spiral: page k is sqrt(k) times this from the centre, at k golden angles. */
#define SPIRAL_SCALE (0.6 * SG_LAYOUT_SPACING)

/* Space for arrows and names around each bubble, as a share of the radius of one bubble of all
 * pages. */
#define MARGIN 0.1
/* The pull of the middle on a bubble, where all its links together pull with 1. */
#define GRAVITY 0.7

/* Sorts by falling size, and then by number. */
static uint64_t rank_key(uint32_t size, uint32_t number) {
    return (uint64_t)~size << 32 | number;
}

static int compare_keys(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* `pulls` has the share of the bubble's links that go to each of the `count` before it. */
static double cost_of(SgDisc place, const SgDisc *bubbles, const double *pulls, uint32_t count,
                      SgPoint middle) {
    double cost = GRAVITY * sg_length(place.x - middle.x, place.y - middle.y);
    for (uint32_t i = 0; i < count; i++)
        cost += pulls[i] * sg_length(place.x - bubbles[i].x, place.y - bubbles[i].y);
    return cost;
}

static SgPoint centroid_of(const SgDisc *bubbles, const float *sizes, uint32_t count) {
    SgPoint sum = {0, 0};
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum = (SgPoint){sum.x + sizes[i] * bubbles[i].x, sum.y + sizes[i] * bubbles[i].y};
        total += sizes[i];
    }
    return (SgPoint){sum.x / total, sum.y / total};
}

/* The place to the right of the rightmost bubble is always clear, so one is found. */
static void place_greedily(const SgNetwork *links, uint32_t section, SgDisc *bubbles) {
    double pulls[MAX_OPTIMISED_BUBBLES] = {0};
    double total = sg_network_strength(links, section);
    for (uint32_t s = links->first[section]; s < links->first[section + 1]; s++)
        if (links->springs[s].target < section)
            pulls[links->springs[s].target] = links->springs[s].strength / total;
    SgPoint middle = centroid_of(bubbles, links->charge, section);
    double radius = bubbles[section].radius;
    double min_cost = INFINITY;
    for (uint32_t i = 0; i < section * CANDIDATES_PER_BUBBLE; i++) {
        SgDisc other = bubbles[i / CANDIDATES_PER_BUBBLE];
        SgVec offset = sg_vec_polar(SG_PACKING_SLACK * (other.radius + radius),
                                    2 * G_PI * (i % CANDIDATES_PER_BUBBLE) / CANDIDATES_PER_BUBBLE);
        SgDisc place = {other.x + offset.x, other.y + offset.y, radius};
        if (!sg_disc_is_clear(place, bubbles, section))
            continue;
        double cost = cost_of(place, bubbles, pulls, section, middle);
        if (cost < min_cost) {
            min_cost = cost;
            bubbles[section] = place;
        }
    }
}

static SgDisc *place_bubbles(const SgNetwork *links, uint32_t page_count) {
    uint32_t count = links->node_count;
    SgDisc *bubbles = g_new0(SgDisc, count);
    double margin = SG_LAYOUT_SPACING + MARGIN * SPIRAL_SCALE * sqrt(page_count);
    uint32_t optimised = MIN(count, MAX_OPTIMISED_BUBBLES);
    for (uint32_t section = 0; section < count; section++) {
        double radius = SPIRAL_SCALE * sqrtf(links->charge[section]);
        bubbles[section].radius = radius + MIN(margin, SG_LAYOUT_SPACING + radius / 2);
        if (section > 0 && section < optimised)
            place_greedily(links, section, bubbles);
    }
    SgPoint middle = centroid_of(bubbles, links->charge, optimised);
    for (uint32_t section = 0; section < optimised; section++) {
        bubbles[section].x -= middle.x;
        bubbles[section].y -= middle.y;
    }
    sg_pack_discs(bubbles, count, optimised);
    return bubbles;
}

static void fill_bubble(SgDisc bubble, const uint32_t *pages, uint32_t count,
                        const uint32_t *inlinks, SgVec *points) {
    g_autofree uint64_t *keys = g_new(uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        keys[i] = rank_key(inlinks[pages[i]], pages[i]);
    qsort(keys, count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < count; i++) {
        double distance = count > 1 ? SPIRAL_SCALE * sqrt(i + 0.5) : 0;
        points[(uint32_t)keys[i]] = sg_vec_add((SgVec){(float)bubble.x, (float)bubble.y},
                                               sg_vec_polar(distance, SG_GOLDEN_ANGLE * i));
    }
}

void sg_place_sections(const SgGraph *graph, const SgColumn *names, SgVec *points) {
    uint32_t n = graph->node_count;
    g_autoptr(SgCategories) sections = sg_categories_new(names, n);
    g_autoptr(SgNetwork) links = sg_network_of_groups(graph, sections->of_row, sections->count);
    g_autofree SgDisc *bubbles = place_bubbles(links, n);

    g_autofree uint32_t *inlinks = g_new0(uint32_t, n);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        inlinks[graph->target[edge]]++;
    g_auto(SgGroups) pages = sg_groups_of(sections->of_row, n, sections->count);
    for (uint32_t section = 0; section < sections->count; section++)
        fill_bubble(bubbles[section], pages.members + pages.first[section],
                    sg_groups_size(&pages, section), inlinks, points);
}
