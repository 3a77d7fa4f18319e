#include "viz/map/label_placer.h"

#include <stdint.h>

enum { CELL_SIZE = 2, DIRECTIONS = 12, DISTANCES = 5 };

struct SgLabelPlacer {
    SgBox box;
    GArray *taken; /* Of SgBox. */
    int columns, rows;
    uint32_t *covered; /* A summed-area table of the cells that discs cover. */
};

static uint32_t *corner(const SgLabelPlacer *placer, int column, int row) {
    return &placer->covered[(ptrdiff_t)row * (placer->columns + 1) + column];
}

typedef struct {
    int left, top, right, bottom;
} Cells;

static int cell_of(double offset, int count) {
    return (int)CLAMP(offset / CELL_SIZE + 0.5, 0, count);
}

static Cells cells_of(const SgLabelPlacer *placer, SgBox box) {
    double x = box.x - placer->box.x;
    double y = box.y - placer->box.y;
    return (Cells){cell_of(x, placer->columns), cell_of(y, placer->rows),
                   cell_of(x + box.width, placer->columns), cell_of(y + box.height, placer->rows)};
}

SgLabelPlacer *sg_label_placer_new(SgBox box, const SgDisc *discs, size_t disc_count) {
    SgLabelPlacer *placer = g_new(SgLabelPlacer, 1);
    *placer =
        (SgLabelPlacer){box, g_array_new(false, false, sizeof(SgBox)),
                        (int)(box.width / CELL_SIZE) + 1, (int)(box.height / CELL_SIZE) + 1, NULL};
    placer->covered = g_new0(uint32_t, (size_t)(placer->columns + 1) * (size_t)(placer->rows + 1));
    for (size_t i = 0; i < disc_count; i++) {
        SgDisc square = {discs[i].x, discs[i].y, MAX(0.85 * discs[i].radius, CELL_SIZE / 2.0)};
        Cells cells = cells_of(placer, sg_box_around(square));
        for (int row = cells.top; row < cells.bottom; row++)
            for (int column = cells.left; column < cells.right; column++)
                *corner(placer, column + 1, row + 1) = 1;
    }
    for (int row = 1; row <= placer->rows; row++)
        for (int column = 1; column <= placer->columns; column++)
            *corner(placer, column, row) += *corner(placer, column - 1, row) +
                                            *corner(placer, column, row - 1) -
                                            *corner(placer, column - 1, row - 1);
    return placer;
}

void sg_label_placer_free(SgLabelPlacer *placer) {
    if (!placer)
        return;
    g_array_unref(placer->taken);
    g_free(placer->covered);
    g_free(placer);
}

void sg_label_placer_reserve(SgLabelPlacer *placer, SgBox box) {
    g_array_append_val(placer->taken, box);
}

bool sg_label_placer_is_taken(const SgLabelPlacer *placer, SgBox box) {
    for (size_t i = 0; i < placer->taken->len; i++)
        if (sg_boxes_overlap(box, g_array_index(placer->taken, SgBox, i)))
            return true;
    return false;
}

static double share_hidden(const SgLabelPlacer *placer, SgBox box) {
    Cells cells = cells_of(placer, box);
    uint32_t covered =
        *corner(placer, cells.right, cells.bottom) + *corner(placer, cells.left, cells.top) -
        *corner(placer, cells.left, cells.bottom) - *corner(placer, cells.right, cells.top);
    return covered * CELL_SIZE * CELL_SIZE / (box.width * box.height);
}

/* The box whose nearest side or corner lies `distance` from the anchor, in this direction. */
static SgBox box_towards(const SgLabelRequest *request, int direction, double distance) {
    double angle = 2 * G_PI * direction / DIRECTIONS;
    SgPoint unit = {cos(angle), sin(angle)};
    SgPoint middle = {request->anchor.x + unit.x * distance, request->anchor.y + unit.y * distance};
    if (request->anchor.radius > 0) {
        middle.x += CLAMP(3 * unit.x, -1, 1) * request->width / 2;
        middle.y += unit.y * request->height / 2;
    }
    return (SgBox){middle.x - request->width / 2, middle.y - request->height / 2, request->width,
                   request->height};
}

bool sg_label_placer_place(SgLabelPlacer *placer, SgLabelRequest request, SgBox *place) {
    double min_cost = INFINITY;
    for (int step = 0; step < (request.max_distance > 0 ? DISTANCES : 1); step++)
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            double distance_share = step / (DISTANCES - 1.0);
            SgBox box = box_towards(&request, direction,
                                    request.anchor.radius + distance_share * request.max_distance);
            double hidden = share_hidden(placer, box);
            bool is_axis_aligned = direction % (DIRECTIONS / 4) == 0;
            /* Discs close to the box count too, as the label could be mistaken for theirs. */
            double crowding = hidden + share_hidden(placer, sg_box_grown(box, request.height / 2));
            double cost = crowding + 0.3 * distance_share + (is_axis_aligned ? 0 : 0.02);
            if (cost < min_cost && hidden <= request.max_hidden &&
                sg_box_contains(placer->box, box) && !sg_label_placer_is_taken(placer, box)) {
                min_cost = cost;
                *place = box;
            }
        }
    if (isfinite(min_cost))
        sg_label_placer_reserve(placer, *place);
    return isfinite(min_cost);
}
