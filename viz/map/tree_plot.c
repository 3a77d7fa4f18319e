/* Fits the outline of the site tree into columns. tree_drawing.c draws it. */
#include "viz/map/tree_plot.h"

#include "viz/map/tree_metrics.h"

const char sg_tree_caption[] =
    "Each page is listed under its parent, by section and address. A number counts the pages of "
    "a branch, and large branches show only their main pages.";

static const SgOutlineRow *row_at(const SgTreePlot *plot, guint index) {
    return &g_array_index(plot->outline->rows, SgOutlineRow, index);
}

static double height_of_row(const SgTreePlot *plot, guint index) {
    return plot->text_size * (row_at(plot, index)->level == 0 ? SG_TREE_HEAD : SG_TREE_ROW);
}

/* Of a row at level 0 and those below it. */
static double height_of_branch(const SgTreePlot *plot, guint first) {
    double height = height_of_row(plot, first);
    for (guint i = first + 1; i < plot->outline->rows->len && row_at(plot, i)->level > 0; i++)
        height += height_of_row(plot, i);
    return height;
}

/* Fills columns down to `bottom`, and returns whether there are enough of them. A branch is kept in
 * one column if it is at most `max_unbroken` high; a longer one goes on under a repeated heading.
 */
static bool place_rows(SgTreePlot *plot, double bottom, double max_unbroken) {
    double top = SG_TREE_TOP * plot->text_size;
    double row = SG_TREE_ROW * plot->text_size;
    SgTreePlace place = {0, top};
    plot->height = top;
    for (guint i = 0; i < plot->outline->rows->len; i++) {
        bool is_head = row_at(plot, i)->level == 0;
        double needed = is_head ? height_of_branch(plot, i) : row;
        if (is_head && needed > MIN(max_unbroken, bottom - top))
            needed = MIN(needed, height_of_row(plot, i) + row);
        if (place.y + needed > bottom && place.y > top)
            place = (SgTreePlace){place.column + 1,
                                  top + (is_head ? 0 : SG_TREE_HEAD * plot->text_size)};
        plot->places[i] = place;
        place.y += height_of_row(plot, i);
        plot->height = MAX(plot->height, place.y);
    }
    return place.column < plot->columns && plot->height <= bottom;
}

/* Finds the lowest columns that hold the rows, without breaking a branch if that can be done. */
static bool balance(SgTreePlot *plot, double max_height, double max_unbroken) {
    double step = SG_TREE_ROW * plot->text_size / 2;
    for (int steps = (int)(max_height / step); steps >= 0; steps--)
        if (place_rows(plot, max_height - steps * step, max_unbroken))
            return true;
    return false;
}

static void set_text_size(SgTreePlot *plot, double text_size) {
    plot->text_size = text_size;
    plot->columns = (uint32_t)MAX(plot->width / (SG_TREE_MIN_COLUMN * text_size), 1);
}

static void fold_to(SgTreePlot *plot, uint32_t max_rows) {
    sg_outline_free(plot->outline);
    plot->outline = sg_outline_new(plot->scene, MAX(max_rows, 2));
    plot->places = g_renew(SgTreePlace, plot->places, plot->outline->rows->len + 1);
}

/* Headings and the ends of columns take room that only the finished outline tells. */
static uint32_t rows_that_fit(SgTreePlot *plot, double max_height) {
    place_rows(plot, max_height, 0);
    uint32_t count = 0;
    while (count < plot->outline->rows->len && plot->places[count].column < plot->columns)
        count++;
    double extra = 0;
    for (guint i = count; i < plot->outline->rows->len; i++)
        extra += height_of_row(plot, i) / (SG_TREE_ROW * plot->text_size) - 1;
    return (uint32_t)MAX(MIN(count - extra, plot->outline->rows->len - 1.0), count / 2.0);
}

/* The columns in use share the room of those that stayed empty, so that fewer titles are cut. */
static SgTreePlot *widened(SgTreePlot *plot) {
    guint count = plot->outline->rows->len;
    uint32_t used = count > 0 ? plot->places[count - 1].column + 1 : 1;
    plot->columns = CLAMP(used, (plot->columns + 1) / 2, plot->columns);
    return plot;
}

SgTreePlot *sg_tree_plot_new(const SgScene *scene, double width, double max_height,
                             double text_size, double max_text_size) {
    enum { SIZE_STEPS = 6 };
    SgTreePlot *plot = g_new(SgTreePlot, 1);
    *plot = (SgTreePlot){.scene = scene, .width = width};
    set_text_size(plot, text_size);
    double rows = MAX(max_height / text_size - SG_TREE_TOP, 0) / SG_TREE_ROW;
    fold_to(plot, plot->columns * (uint32_t)rows);
    for (int step = SIZE_STEPS; step >= 0; step--) {
        set_text_size(plot, text_size + (max_text_size - text_size) * step / SIZE_STEPS);
        if (balance(plot, max_height, INFINITY))
            return widened(plot);
    }
    while (!balance(plot, max_height, 0) && plot->outline->rows->len > 2)
        fold_to(plot, MIN(rows_that_fit(plot, max_height), plot->outline->rows->len - 1));
    return widened(plot);
}

void sg_tree_plot_free(SgTreePlot *plot) {
    if (!plot)
        return;
    sg_outline_free(plot->outline);
    g_free(plot->places);
    g_free(plot);
}
