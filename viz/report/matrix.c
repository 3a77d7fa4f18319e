/* The adjacency matrix as a picture, with pages in order of section. */
#include "viz/report/parts.h"
#include "viz/shapes.h"
#include "viz/wording.h"

enum { NAME_WIDTH = 84, STRIP = 4, ABOVE = 20, MAX_CELLS = 500 };

typedef struct {
    uint32_t side;      /* Cells along each edge. */
    uint32_t *links;    /* By row and column. */
    SgColor *colors;    /* By row. */
    uint32_t max_links; /* The most links in a cell. */
} Matrix;

/* A new array of each node's row. */
static uint32_t *rows_by_section(const SgScene *scene, uint32_t side) {
    const SgCategories *sections = scene->sections;
    g_autofree uint64_t *next = g_new0(uint64_t, sections->count);
    for (uint32_t section = 1; section < sections->count; section++)
        next[section] = next[section - 1] + sections->items[section - 1].size;
    uint32_t *rows = g_new(uint32_t, scene->node_count);
    for (uint32_t node = 0; node < scene->node_count; node++)
        rows[node] = (uint32_t)(next[sections->of_row[node]]++ * side / scene->node_count);
    return rows;
}

static Matrix count_links(const SgScene *scene) {
    const SgGraph *graph = scene->map->graph;
    uint32_t side = MIN(scene->node_count, MAX_CELLS);
    Matrix matrix = {side, g_new0(uint32_t, side * side), g_new0(SgColor, side), 1};
    g_autofree uint32_t *rows = rows_by_section(scene, side);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        SgColor color = sg_scene_section_color(scene, scene->sections->of_row[node]);
        matrix.colors[rows[node]] = color == SG_COLOR_NEUTRAL ? SG_COLOR_MUTED : color;
        for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++) {
            uint32_t links = ++matrix.links[rows[node] * side + rows[graph->target[edge]]];
            matrix.max_links = MAX(matrix.max_links, links);
        }
    }
    return matrix;
}

static SgColor cell_color(const Matrix *matrix, uint32_t row, uint32_t column) {
    uint32_t links = matrix->links[row * matrix->side + column];
    if (links == 0)
        return SG_COLOR_WHITE;
    double strength = 0.4 + 0.9 * log1p(links) / log1p(matrix->max_links);
    return sg_color_mix(SG_COLOR_WHITE, matrix->colors[row], MIN(strength, 1));
}

static void draw_cells(SgCanvas *canvas, SgBox box, const SgScene *scene) {
    Matrix matrix = count_links(scene);
    SgImage image = sg_canvas_begin_image(canvas, box);
    uint32_t width = (uint32_t)image.width;
    uint32_t height = (uint32_t)image.height;
    SgColor cells[MAX_CELLS];
    for (uint32_t y = 0, painted = SG_NONE; y < height; y++) {
        uint32_t row = y * matrix.side / height;
        uint32_t *pixels = image.pixels + (size_t)y * width;
        if (row == painted) {
            memcpy(pixels, pixels - width, width * sizeof *pixels);
            continue;
        }
        painted = row;
        for (uint32_t column = 0; column < matrix.side; column++)
            cells[column] = cell_color(&matrix, row, column);
        for (uint32_t x = 0; x < width; x++)
            pixels[x] = cells[x * matrix.side / width];
    }
    sg_canvas_end_image(canvas, &image);
    g_free(matrix.links);
    g_free(matrix.colors);
}

/* Strips of colour along the top and the left, names, and lines between the larger sections. */
static void draw_sections(SgCanvas *canvas, SgBox box, const SgScene *scene) {
    const double name_size = 7.5;
    double offset = 0;
    double free_y = 0;
    for (uint32_t section = 0; section < scene->sections->count; section++) {
        double length = box.width * scene->sections->items[section].size / scene->node_count;
        if (length < STRIP) {
            offset += length;
            continue;
        }
        SgColor color = sg_scene_section_color(scene, section);
        sg_fill_box(canvas, (SgBox){box.x - STRIP - 2, box.y + offset, STRIP, length - 0.6}, color);
        sg_fill_box(canvas, (SgBox){box.x + offset, box.y - STRIP - 2, length - 0.6, STRIP}, color);
        double y = box.y + offset + (length - sg_line_height(name_size)) / 2;
        if (y >= free_y) {
            g_autofree char *name = sg_scene_section_name(scene, section);
            sg_draw_text(canvas, name, box.x - STRIP - 6, y,
                         (SgTextStyle){name_size, SG_COLOR_TEXT, false, SG_RIGHT,
                                       NAME_WIDTH - STRIP - 6, .is_path = true});
            free_y = y + 1.1 * name_size;
        }
        offset += length;
        sg_trace_line(canvas, (SgPoint){box.x, box.y + offset},
                      (SgPoint){box.x + box.width, box.y + offset});
        sg_trace_line(canvas, (SgPoint){box.x + offset, box.y},
                      (SgPoint){box.x + offset, box.y + box.height});
        sg_stroke(canvas, 0.3, SG_COLOR_MUTED, 0.4);
    }
}

void sg_report_matrix(SgFlow *flow, const SgReport *report, const SgScene *scene) {
    if (report->map->graph->edge_count == 0)
        return;
    double side = flow->area.width - NAME_WIDTH;
    sg_flow_heading(flow, "Link matrix",
                    "Each row is a page that links, and each column a page linked to, both in "
                    "order of section. A block on the diagonal is a section that links within "
                    "itself. A vertical line is a page that many link to, such as a menu entry; a "
                    "horizontal line is an index.",
                    ABOVE + side);
    SgBox row = sg_flow_allocate(flow, ABOVE + side);
    SgBox box = {row.x + NAME_WIDTH, row.y + ABOVE, side, side};
    draw_cells(flow->canvas, box, scene);
    draw_sections(flow->canvas, box, scene);
    cairo_rectangle(flow->canvas->cairo, box.x, box.y, side, side);
    sg_stroke(flow->canvas, 0.5, SG_COLOR_NEUTRAL, 1);
    SgTextStyle style = {7.5, SG_COLOR_MUTED, .bold = true};
    sg_draw_text(flow->canvas, "Links to", box.x, row.y, style);
    style.align = SG_RIGHT;
    sg_draw_text(flow->canvas, "Links from", box.x - STRIP - 6, row.y + ABOVE / 2.0, style);
}
