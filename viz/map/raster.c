#include "viz/map/raster.h"

#include "base/parallel.h"

#include <string.h>

/* The image is painted in bands that fit in the processor's cache. A band has padding rows above
 * and below, so that lines need no per-pixel clipping. */
enum { BAND_ROWS = 32, PADDING_ROWS = 3, ALL_ROWS = BAND_ROWS + 2 * PADDING_ROWS };

/* Sums of red, green and blue, and of the weights. */
typedef float ColorSum __attribute__((vector_size(16)));

typedef struct {
    float x, y;
} Position;

typedef struct {
    Position from, to;
    SgColor color; /* If it is structural. */
    bool is_structural;
} Line;

/* The rows of the image that a page may touch. */
typedef struct {
    int top, bottom;
} RowRange;

typedef struct {
    ColorSum *structural;
    uint32_t *faint;
    int top; /* The image's row that is first in these. */
    int width;
} Band;

/* Opacity rises with the count of links towards `max`, and is half of that at `half`. */
typedef struct {
    float max, half;
} Shading;

typedef struct {
    const SgPlot *plot;
    SgRasterContent content;
    SgImage image;
    Position *positions; /* By node, in pixels. */
    GArray *lines;
    RowRange *row_ranges; /* For each page of the content, in its order. */
    Shading structural, faint;
    uint64_t faint_share; /* The share of faint links to draw, in 1/2^32. */
    Band *bands;          /* By worker. */
} Raster;

static ColorSum sum_of(SgColor color) {
    return (ColorSum){(float)sg_color_channel(color, 0), (float)sg_color_channel(color, 1),
                      (float)sg_color_channel(color, 2), 1};
}

static SgColor color_of(ColorSum weighted_color) {
    return (SgColor)(int)weighted_color[0] << 16 | (SgColor)(int)weighted_color[1] << 8 |
           (SgColor)(int)weighted_color[2];
}

/* The part of a line within a band: it takes `steps` steps of a pixel along its longer axis. */
typedef struct {
    int steps;
    ptrdiff_t start, stride; /* Offsets in the band, along that axis. */
    ptrdiff_t side;          /* The offset of a pixel along the other. */
    int64_t across, slope;   /* The place on the other, and its change a step, in 1/2^32 pixel. */
} BandSegment;

static BandSegment clip_to_band(const Band *band, Position a, Position b) {
    const float unit = 0x1p32F;
    float top = (float)(band->top + PADDING_ROWS - 1);
    float bottom = top + BAND_ROWS + 1;
    Position upper = a.y < b.y ? a : b;
    Position lower = a.y < b.y ? b : a;
    float dx = lower.x - upper.x;
    float dy = lower.y - upper.y;
    float enter = MAX(upper.y, top);
    float leave = MIN(lower.y, bottom);
    if (dy > fabsf(dx)) {
        int first = (int)enter + 1;
        return (BandSegment){(int)leave + 1 - first,
                             (ptrdiff_t)(first - band->top) * band->width,
                             band->width,
                             1,
                             (int64_t)((upper.x + ((float)first - upper.y) * dx / dy) * unit),
                             (int64_t)(dx / dy * unit)};
    }
    float from = enter > upper.y ? upper.x + (enter - upper.y) * dx / dy : upper.x;
    float to = leave < lower.y ? upper.x + (leave - upper.y) * dx / dy : lower.x;
    int first = (int)MIN(from, to) + 1;
    float slope = dx != 0 ? dy / dx : 0;
    float y = upper.y + ((float)first - upper.x) * slope - (float)band->top;
    return (BandSegment){(int)MAX(from, to) + 1 - first, first, 1, band->width, (int64_t)(y * unit),
                         (int64_t)(slope * unit)};
}

/* Wu's antialiasing (1991): each step divides its colour between the two nearest pixels. */
static void add_antialiased_line(ColorSum *pixels, BandSegment segment, ColorSum weighted_color) {
    for (; segment.steps > 0;
         segment.steps--, segment.start += segment.stride, segment.across += segment.slope) {
        ColorSum *pixel = pixels + segment.start + (segment.across >> 32) * segment.side;
        ColorSum beyond = weighted_color * ((float)(segment.across & UINT32_MAX) * 0x1p-32F);
        pixel[0] += weighted_color - beyond;
        pixel[segment.side] += beyond;
    }
}

static void add_aliased_line(uint32_t *pixels, BandSegment segment) {
    segment.across += INT32_MAX;
    for (; segment.steps > 0;
         segment.steps--, segment.start += segment.stride, segment.across += segment.slope)
        pixels[segment.start + (segment.across >> 32) * segment.side]++;
}

/* Samples by multiples of the golden ratio, as a fixed stride could alias with the length of a
 * menu. */
static bool is_drawn(const Raster *raster, uint32_t edge) {
    return edge * UINT32_C(0x9E3779B9) < raster->faint_share ||
           sg_scene_is_structural(raster->plot->scene, edge);
}

/* Every band looks at every line, so they are listed once. */
static GArray *lines_of(const Raster *raster) {
    const SgScene *scene = raster->plot->scene;
    const SgGraph *graph = scene->map->graph;
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));
    for (uint32_t node = 0; raster->content.links && node < graph->node_count; node++)
        for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++) {
            if (!is_drawn(raster, edge))
                continue;
            uint32_t target = graph->target[edge];
            Line line = {raster->positions[node], raster->positions[target], 0,
                         sg_scene_is_structural(scene, edge)};
            if (line.is_structural)
                line.color = sg_scene_link_color(scene, node, target);
            g_array_append_val(lines, line);
        }
    return lines;
}

static void add_links(const Raster *raster, const Band *band) {
    float top = (float)(band->top + PADDING_ROWS - 1);
    float bottom = top + BAND_ROWS + 1;
    for (guint i = 0; i < raster->lines->len; i++) {
        const Line *line = &g_array_index(raster->lines, Line, i);
        if (MAX(line->from.y, line->to.y) < top || MIN(line->from.y, line->to.y) > bottom)
            continue;
        BandSegment segment = clip_to_band(band, line->from, line->to);
        if (line->is_structural)
            add_antialiased_line(band->structural, segment, sum_of(line->color));
        else
            add_aliased_line(band->faint, segment);
    }
}

static void shade_row(const Raster *raster, const Band *band, int y) {
    const ColorSum white = sum_of(SG_COLOR_WHITE);
    const ColorSum grey = sum_of(SG_COLOR_MUTED);
    const ColorSum *sums = band->structural + (ptrdiff_t)(y - band->top) * band->width;
    const uint32_t *counts = band->faint + (ptrdiff_t)(y - band->top) * band->width;
    uint32_t *pixels = raster->image.pixels + (ptrdiff_t)y * band->width;
    Shading faint = raster->faint;
    Shading structural = raster->structural;
    for (int x = 0; x < band->width; x++) {
        float count = (float)counts[x];
        float weight = sums[x][3];
        if (count + weight == 0) {
            pixels[x] = SG_COLOR_WHITE;
            continue;
        }
        ColorSum background = white + (grey - white) * (faint.max * count / (count + faint.half));
        pixels[x] = color_of(
            background +
            (sums[x] - background * weight) * (structural.max / (weight + structural.half)) + 0.5F);
    }
}

static float coverage(float radius, float distance) {
    return CLAMP(radius + 0.5F - distance, 0, MIN(1, 2 * radius));
}

/* Within the image's rows from `top` up to `bottom`. Radii are in units of the canvas. */
static void paint_ring(const Raster *raster, Position centre, double inner, double outer,
                       SgColor color, int top, int bottom) {
    const SgImage *image = &raster->image;
    float hole = (float)(inner * image->scale);
    float radius = (float)(outer * image->scale);
    int right = MIN(image->width, (int)(centre.x + radius) + 2);
    bottom = MIN(bottom, (int)(centre.y + radius) + 2);
    for (int y = MAX(top, (int)(centre.y - radius)); y < bottom; y++)
        for (int x = MAX(0, (int)(centre.x - radius)); x < right; x++) {
            uint32_t *pixel = &image->pixels[(ptrdiff_t)y * image->width + x];
            float distance = (float)sg_length((float)x - centre.x, (float)y - centre.y);
            float covered = coverage(radius, distance) - coverage(hole, distance);
            *pixel = color_of(sum_of(*pixel) + (sum_of(color) - sum_of(*pixel)) * covered + 0.5F);
        }
}

static void paint_pages(const Raster *raster, int top, int bottom, bool marked) {
    const SgPlot *plot = raster->plot;
    for (size_t i = 0; i < raster->content.page_count; i++) {
        uint32_t node = raster->content.pages[i];
        if (raster->row_ranges[i].bottom < top || raster->row_ranges[i].top > bottom ||
            sg_scene_is_marked(plot->scene, node) != marked)
            continue;
        Position position = raster->positions[node];
        SgMarkRing mark = sg_mark_ring(plot->discs[node]);
        double radius = plot->discs[node].radius;
        paint_ring(raster, position, 0,
                   marked ? mark.outer.radius : radius + sg_outline_width(plot, node),
                   SG_COLOR_WHITE, top, bottom);
        paint_ring(raster, position, 0, radius, plot->scene->style->colors[node], top, bottom);
        if (marked)
            paint_ring(raster, position, mark.outer.radius - mark.width, mark.outer.radius,
                       SG_COLOR_TEXT, top, bottom);
    }
}

static void paint_band(size_t index, unsigned worker, void *data) {
    const Raster *raster = data;
    int top = (int)index * BAND_ROWS;
    int bottom = MIN(top + BAND_ROWS, raster->image.height);
    size_t size = (size_t)ALL_ROWS * (size_t)raster->image.width;
    Band *band = &raster->bands[worker];
    if (!band->faint)
        *band = (Band){g_new(ColorSum, size), g_new(uint32_t, size), .width = raster->image.width};
    band->top = top - PADDING_ROWS;
    memset(band->structural, 0, size * sizeof(ColorSum));
    memset(band->faint, 0, size * sizeof(uint32_t));
    add_links(raster, band);
    for (int y = top; y < bottom; y++)
        shade_row(raster, band, y);
    paint_pages(raster, top, bottom, false);
    if (raster->plot->scene->marked_count > 0)
        paint_pages(raster, top, bottom, true);
}

/* Pixel centres are whole numbers, and a line keeps clear of the image's edge. */
static Position *positions_of(const SgPlot *plot, const SgImage *image) {
    Position *positions = g_new0(Position, plot->scene->node_count + 1);
    for (uint32_t node = 0; node < plot->scene->node_count; node++) {
        double x = (plot->discs[node].x - image->box.x) * image->scale - 0.5;
        double y = (plot->discs[node].y - image->box.y) * image->scale - 0.5;
        positions[node] =
            (Position){(float)CLAMP(x, 1, image->width - 3), (float)CLAMP(y, 1, image->height - 3)};
    }
    return positions;
}

static RowRange *row_ranges_of(const Raster *raster) {
    RowRange *row_ranges = g_new(RowRange, raster->content.page_count + 1);
    for (size_t i = 0; i < raster->content.page_count; i++) {
        uint32_t node = raster->content.pages[i];
        double y = raster->positions[node].y;
        double reach =
            sg_mark_ring(raster->plot->discs[node]).outer.radius * raster->image.scale + 2;
        row_ranges[i] = (RowRange){(int)ceil(y - reach), (int)floor(y + reach)};
    }
    return row_ranges;
}

/* The more links cross the average pixel, the less each one shows. */
static void choose_shading(Raster *raster) {
    double lengths[2] = {0, 0};
    for (guint i = 0; i < raster->lines->len; i++) {
        Line line = g_array_index(raster->lines, Line, i);
        lengths[line.is_structural] +=
            MAX(fabsf(line.to.x - line.from.x), fabsf(line.to.y - line.from.y));
    }
    double area = (double)raster->image.width * raster->image.height;
    raster->faint = (Shading){0.2F, (float)(3 + 4 * lengths[false] / area)};
    raster->structural = (Shading){0.66F, (float)(0.4 + 2.5 * lengths[true] / area)};
}

void sg_draw_raster(SgCanvas *canvas, const SgPlot *plot, SgRasterContent content) {
    unsigned workers = sg_thread_count(plot->scene->map->threads);
    Raster raster = {.plot = plot, .content = content};
    raster.image = sg_canvas_begin_image(canvas, plot->box);
    raster.positions = positions_of(plot, &raster.image);
    raster.bands = g_new0(Band, workers);
    uint32_t faint_count = plot->scene->map->graph->edge_count - plot->scene->structural_count;
    raster.faint_share = ((uint64_t)SG_MAX_FAINT_LINKS << 32) / MAX(faint_count, 1);
    g_autoptr(GArray) lines = raster.lines = lines_of(&raster);
    g_autofree RowRange *row_ranges = raster.row_ranges = row_ranges_of(&raster);
    choose_shading(&raster);
    sg_parallel_for((size_t)(raster.image.height + BAND_ROWS - 1) / BAND_ROWS, workers, paint_band,
                    &raster);
    sg_canvas_end_image(canvas, &raster.image);
    for (unsigned worker = 0; worker < workers; worker++) {
        g_free(raster.bands[worker].structural);
        g_free(raster.bands[worker].faint);
    }
    g_free(raster.bands);
    g_free(raster.positions);
}
