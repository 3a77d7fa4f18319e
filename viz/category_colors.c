/* Greedy graph colouring, largest category first. Two categories are neighbours as often as they
 * meet in adjacent cells of a grid over the map. */
#include "viz/category_colors.h"

#include "viz/geometry.h"

enum { MAX_GRID_SIDE = 64, MAX_PER_CELL = 8, COARSE_CELL = 3 };

/* Categories that are only near each other count for this much of those that touch. */
static const float nearness = 0.05F;

typedef struct {
    uint16_t count;
    uint16_t categories[MAX_PER_CELL];
} Cell;

typedef struct {
    uint32_t count;
    float *weights; /* By pair of categories. */
} Contacts;

static void add_to_cell(Cell *cell, uint32_t category) {
    for (uint16_t i = 0; i < cell->count; i++)
        if (cell->categories[i] == category)
            return;
    if (cell->count < MAX_PER_CELL)
        cell->categories[cell->count++] = (uint16_t)category;
}

static int step_of(double value, double low, double span, int side) {
    double share = (value - low) / span;
    return share > 0 ? (int)MIN(share * side, side - 1) : 0;
}

/* A new array of `side` rows of `side` cells. */
static Cell *fill_grid(const SgCategories *categories, const SgTable *nodes, int side) {
    const SgCell *x = sg_table_cells(nodes, "x"), *y = sg_table_cells(nodes, "y");
    SgPoint low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t row = 0; row < nodes->row_count; row++) {
        low = (SgPoint){fmin(low.x, x[row].real), fmin(low.y, y[row].real)};
        high = (SgPoint){fmax(high.x, x[row].real), fmax(high.y, y[row].real)};
    }
    Cell *grid = g_new0(Cell, (size_t)side * (size_t)side);
    for (size_t row = 0; row < nodes->row_count; row++)
        if (categories->of_row[row] < SG_MAX_COLORED_CATEGORIES)
            add_to_cell(&grid[step_of(y[row].real, low.y, MAX(high.y - low.y, 1), side) * side +
                              step_of(x[row].real, low.x, MAX(high.x - low.x, 1), side)],
                        categories->of_row[row]);
    return grid;
}

static void add_meetings(Contacts *contacts, const Cell *cell, const Cell *other, float weight) {
    for (uint16_t i = 0; i < cell->count; i++)
        for (uint16_t j = 0; j < other->count; j++)
            contacts->weights[cell->categories[i] * contacts->count + other->categories[j]] +=
                weight;
}

static void add_contacts(Contacts *contacts, const SgCategories *categories, const SgTable *nodes,
                         int side, float weight) {
    g_autofree Cell *grid = fill_grid(categories, nodes, side);
    for (int cell = 0; cell < side * side; cell++)
        for (int y = MAX(cell / side - 1, 0); y <= MIN(cell / side + 1, side - 1); y++)
            for (int x = MAX(cell % side - 1, 0); x <= MIN(cell % side + 1, side - 1); x++)
                add_meetings(contacts, &grid[cell], &grid[y * side + x], weight);
}

/* The palette's colour that is least like those of the larger neighbours of `category`. `chosen`
 * has the numbers of their colours. Ties go to the colour that was used least. */
static uint32_t choose_color(const Contacts *contacts, uint32_t category, const uint32_t *chosen) {
    double touching[SG_PALETTE_SIZE] = {0};
    uint32_t uses[SG_PALETTE_SIZE] = {0};
    for (uint32_t other = 0; other < category; other++) {
        touching[chosen[other]] += sqrtf(contacts->weights[category * contacts->count + other]);
        uses[chosen[other]]++;
    }
    uint32_t best = SG_MAIN_COLORS;
    double least = INFINITY;
    for (uint32_t color = SG_MAIN_COLORS; color < SG_PALETTE_SIZE; color++) {
        if (category < SG_PALETTE_SIZE && uses[color] > 0)
            continue;
        double cost = 1e-6 * uses[color];
        for (uint32_t other = 0; other < SG_PALETTE_SIZE; other++)
            cost += touching[other] *
                    sg_color_likeness(sg_category_color(color), sg_category_color(other));
        best = cost < least ? color : best;
        least = MIN(cost, least);
    }
    return best;
}

SgColor *sg_color_categories(const SgCategories *categories, const SgTable *nodes) {
    uint32_t count = MIN(categories->count, SG_MAX_COLORED_CATEGORIES);
    g_autofree float *weights = g_new0(float, (size_t)count *count + 1);
    Contacts contacts = {count, weights};
    if (count > SG_MAIN_COLORS && sg_table_find(nodes, "x") && sg_table_find(nodes, "y")) {
        int side = (int)CLAMP(sqrt((double)nodes->row_count) / 2, COARSE_CELL, MAX_GRID_SIDE);
        add_contacts(&contacts, categories, nodes, side, 1);
        add_contacts(&contacts, categories, nodes, side / COARSE_CELL, nearness);
    }
    g_autofree uint32_t *chosen = g_new0(uint32_t, count + 1);
    SgColor *colors = g_new0(SgColor, count + 1);
    for (uint32_t category = 0; category < count; category++) {
        chosen[category] =
            category < SG_MAIN_COLORS ? category : choose_color(&contacts, category, chosen);
        colors[category] = sg_category_color(chosen[category]);
    }
    return colors;
}
