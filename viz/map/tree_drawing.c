/* Draws a fitted site tree. Each column hangs on a line from the start page. */
#include "viz/map/plot.h"
#include "viz/map/tree_metrics.h"
#include "viz/map/tree_plot.h"
#include "viz/shapes.h"
#include "viz/text.h"
#include "viz/wording.h"

#include <stdlib.h>

typedef struct {
    SgCanvas *canvas;
    const SgTreePlot *plot;
    const SgScene *scene;
    const SgOutlineRow *rows;
    SgPoint corner;
    double unit; /* The text size. */
} Drawing;

static const double head_height = 1.85;

static double column_left(const Drawing *drawing, uint32_t column) {
    return drawing->corner.x + column * drawing->plot->width / drawing->plot->columns;
}

/* The x of the dots at a level; that of the column's own line is at level -1. */
static double dot_x(const Drawing *drawing, uint32_t column, double level) {
    double indents = level < 0 ? 0.1 : 1.6 + SG_TREE_INDENT * level;
    return column_left(drawing, column) + indents * drawing->unit;
}

/* The box of a row, without the gap above a heading. */
static SgBox box_at(const Drawing *drawing, SgTreePlace place, uint32_t level) {
    double unit = drawing->unit;
    double left = dot_x(drawing, place.column, level) - 0.8 * unit;
    double gap = level == 0 ? (SG_TREE_HEAD - head_height - 0.1) * unit : 0;
    return (SgBox){left, drawing->corner.y + place.y + gap,
                   column_left(drawing, place.column + 1) - 0.8 * unit - left,
                   (level == 0 ? head_height : SG_TREE_ROW) * unit};
}

static void stroke_lines(const Drawing *drawing) {
    sg_stroke(drawing->canvas, 0.07 * drawing->unit, SG_COLOR_NEUTRAL, 1);
}

/* The line from a row's parent. It comes from the top of the column if the parent is in another. */
static void trace_connector(const Drawing *drawing, guint index) {
    const SgTreePlace *places = drawing->plot->places;
    uint32_t level = drawing->rows[index].level, column = places[index].column;
    guint above = index;
    while (above > 0 && drawing->rows[--above].level > level) {
    }
    double from = drawing->corner.y + SG_TREE_TOP * drawing->unit;
    if (above < index && places[above].column == column && drawing->rows[above].level <= level) {
        SgBox box = box_at(drawing, places[above], drawing->rows[above].level);
        from = box.y + box.height / 2;
    } else {
        from += (level == 0 ? -0.5 : SG_TREE_HEAD / 2) * drawing->unit;
    }
    SgBox box = box_at(drawing, places[index], level);
    SgPoint bend = {dot_x(drawing, column, level - 1.0), box.y + box.height / 2};
    sg_trace_line(drawing->canvas, (SgPoint){bend.x, from}, bend);
    cairo_line_to(drawing->canvas->cairo, dot_x(drawing, column, level), bend.y);
}

static int compare_colors(const void *a, const void *b) {
    return (*(const SgColor *)a > *(const SgColor *)b) -
           (*(const SgColor *)a < *(const SgColor *)b);
}

/* A bar in the colours of a branch's pages, so that folding hides none of them. */
static void draw_color_bar(const Drawing *drawing, const SgOutlineRow *row, SgBox bar) {
    g_autofree SgColor *colors = g_new(SgColor, row->page_count);
    for (uint32_t i = 0; i < row->page_count; i++)
        colors[i] = drawing->scene->style->colors[row->pages[i]];
    qsort(colors, row->page_count, sizeof *colors, compare_colors);
    for (uint32_t i = 0; i < row->page_count; i++) {
        double passed = bar.width * i / row->page_count;
        if (i == 0 || colors[i] != colors[i - 1])
            sg_fill_box(drawing->canvas,
                        (SgBox){bar.x + passed, bar.y, bar.width - passed, bar.height}, colors[i]);
    }
}

static char *name_of(const SgScene *scene, const SgOutlineRow *row) {
    if (row->kind == SG_OUTLINE_PAGE)
        return sg_titles_short_name(scene->titles, row->node);
    if (row->kind == SG_OUTLINE_SECTION)
        return sg_scene_section_name(scene, scene->sections->of_row[row->node]);
    return g_strdup_printf("%s more %s%s", sg_whole(row->page_count).text, scene->noun,
                           row->page_count == 1 ? "" : "s");
}

/* A dot for a page, a square for a section, and a ring for what is left out. */
static void draw_symbol(const Drawing *drawing, const SgOutlineRow *row, SgDisc disc) {
    const SgScene *scene = drawing->scene;
    if (row->kind == SG_OUTLINE_SECTION) {
        sg_fill_box(drawing->canvas, sg_box_around(disc),
                    sg_scene_section_color(scene, scene->sections->of_row[row->node]));
    } else if (row->kind == SG_OUTLINE_REST) {
        disc.radius *= 0.8;
        sg_fill_disc(drawing->canvas, disc, SG_COLOR_WHITE);
        sg_trace_disc(drawing->canvas, disc);
        stroke_lines(drawing);
    } else {
        sg_fill_disc(drawing->canvas, disc, scene->style->colors[row->node]);
        if (sg_scene_is_marked(scene, row->node) && !scene->has_own_colors)
            sg_draw_mark_ring(drawing->canvas, disc);
    }
}

/* An article with nothing but its attachments below it is no branch to a reader. */
static bool is_shown_as_branch(const SgScene *scene, const SgOutlineRow *row) {
    if (row->kind == SG_OUTLINE_REST || row->page_count < 2)
        return false;
    if (row->level == 0 || sg_scene_is_generated(scene, row->node))
        return true;
    for (uint32_t i = 1; i < row->page_count; i++)
        if (!sg_scene_is_generated(scene, row->pages[i]))
            return true;
    return false;
}

/* `note` stands at the right, in place of the count of pages; it may be NULL. */
static void draw_row(const Drawing *drawing, const SgOutlineRow *row, SgBox box, const char *note) {
    SgCanvas *canvas = drawing->canvas;
    double unit = drawing->unit;
    bool is_rest = row->kind == SG_OUTLINE_REST;
    bool is_branch = is_shown_as_branch(drawing->scene, row);
    if (row->level == 0) {
        sg_fill_box(canvas, box, SG_COLOR_PANEL);
        SgBox bar = {box.x, box.y + box.height - 0.2 * unit, box.width, 0.2 * unit};
        if (row->pages)
            draw_color_bar(drawing, row, bar);
        box.height -= bar.height;
    }
    double y = box.y + (box.height - sg_line_height(unit)) / 2;
    draw_symbol(
        drawing, row,
        (SgDisc){box.x + 0.8 * unit, box.y + box.height / 2, (is_branch ? 0.36 : 0.28) * unit});
    double right = box.x + box.width - 0.4 * unit;
    if (note || is_branch)
        right -=
            0.5 * unit + sg_draw_text(canvas, note ? note : sg_whole(row->page_count).text, right,
                                      y, (SgTextStyle){unit, SG_COLOR_MUTED, .align = SG_RIGHT})
                             .width;
    g_autofree char *name = name_of(drawing->scene, row);
    double left = box.x + 1.55 * unit;
    SgTextStyle style = {unit, is_rest ? SG_COLOR_MUTED : SG_COLOR_TEXT,
                         row->level == 0 && !is_rest, .width = MAX(right - left, unit),
                         .is_path = true};
    SgBox label = sg_draw_text(canvas, name, left, y, style);
    if (row->kind == SG_OUTLINE_PAGE)
        sg_canvas_link(canvas, label,
                       sg_table_cells(drawing->scene->map->nodes, "url")[row->node].text);
}

static void draw_root(const Drawing *drawing, uint32_t used_columns) {
    const SgScene *scene = drawing->scene;
    double unit = drawing->unit;
    double line_y = drawing->corner.y + (SG_TREE_TOP - 0.5) * unit;
    SgBox box = {drawing->corner.x, drawing->corner.y + 0.3 * unit,
                 MIN(drawing->plot->width, 30 * unit), 1.1 * head_height * unit};
    if (used_columns > 0) {
        sg_trace_line(drawing->canvas, (SgPoint){dot_x(drawing, 0, -1), box.y},
                      (SgPoint){dot_x(drawing, 0, -1), line_y});
        cairo_line_to(drawing->canvas->cairo, dot_x(drawing, used_columns - 1, -1), line_y);
        stroke_lines(drawing);
    }
    SgShortText count = sg_counted(scene->node_count, scene->noun);
    uint32_t root = drawing->plot->outline->root;
    if (root != SG_NONE) {
        draw_row(drawing, &(SgOutlineRow){.node = root, .page_count = scene->node_count}, box,
                 count.text);
        return;
    }
    sg_fill_box(drawing->canvas, box, SG_COLOR_PANEL);
    sg_draw_text(drawing->canvas, count.text, box.x + unit, box.y + 0.3 * unit,
                 (SgTextStyle){unit, SG_COLOR_TEXT, .bold = true});
}

void sg_draw_tree_plot(SgCanvas *canvas, const SgTreePlot *plot, SgPoint corner) {
    const GArray *rows = plot->outline->rows;
    Drawing drawing = {canvas, plot, plot->scene, (void *)rows->data, corner, plot->text_size};
    for (guint i = 0; i < rows->len; i++)
        trace_connector(&drawing, i);
    stroke_lines(&drawing);
    uint32_t joined_columns = 0;
    for (guint i = 0, head = 0; i < rows->len; i++) {
        const SgOutlineRow *row = &drawing.rows[i];
        SgTreePlace place = plot->places[i];
        if (row->level == 0) {
            head = i;
            joined_columns = place.column + 1;
        } else if (place.column != plot->places[i - 1].column) {
            SgTreePlace top = {place.column, SG_TREE_TOP * plot->text_size};
            draw_row(&drawing, &drawing.rows[head], box_at(&drawing, top, 0), "continued");
        }
        draw_row(&drawing, row, box_at(&drawing, place, row->level), NULL);
    }
    draw_root(&drawing, joined_columns);
}
