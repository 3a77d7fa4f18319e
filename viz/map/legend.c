#include "viz/map/legend.h"

#include "viz/category_colors.h"
#include "viz/map/plot.h"
#include "viz/map/tree_plot.h"
#include "viz/shapes.h"
#include "viz/text.h"

#include <string.h>

enum { RAMP_ENTRIES = 2 };

/* Entries run down each column, under a heading. */
typedef struct {
    SgCanvas *canvas;
    const SgScene *scene;
    SgLegendLayout shape;
    SgPoint corner;
} Legend;

static double row_height(SgLegendLayout shape) {
    return 1.75 * shape.text_size;
}

static unsigned color_entries(const SgScene *scene, SgLegendLayout shape) {
    uint32_t count = scene->style->swatch_count;
    return count > 0 ? MIN(count, shape.max_swatches) : RAMP_ENTRIES;
}

/* The dots of the site tree are all alike. */
static bool shows_sizes(const SgScene *scene) {
    return scene->shape != SG_SHAPE_TREE;
}

static unsigned row_count(const SgScene *scene, SgLegendLayout shape) {
    unsigned entries = color_entries(scene, shape) + shows_sizes(scene) + (scene->marked != NULL);
    unsigned rows = (entries + shape.columns - 1) / shape.columns;
    return scene->style->swatch_count > 0 ? rows : MAX(rows, RAMP_ENTRIES);
}

double sg_legend_height(const SgScene *scene, SgLegendLayout shape) {
    return (1 + row_count(scene, shape)) * row_height(shape);
}

static SgBox entry_box(const Legend *legend, unsigned entry) {
    SgLegendLayout shape = legend->shape;
    unsigned rows = row_count(legend->scene, shape);
    unsigned column = entry / rows;
    double gutter = shape.text_size;
    double pitch = (shape.width + gutter) / shape.columns;
    return (SgBox){legend->corner.x + column * pitch,
                   legend->corner.y + (1 + entry % rows) * row_height(shape), pitch - gutter,
                   sg_line_height(shape.text_size)};
}

/* Side by side, a count at the right edge would seem to belong to the next column. */
static void write_pair(const Legend *legend, SgBox box, const char *name, bool bold,
                       const char *count) {
    double size = legend->shape.text_size;
    bool is_flush_right = legend->shape.columns == 1;
    g_autofree char *count_text = g_strdup_printf(is_flush_right || !*count ? "%s" : "(%s)", count);
    g_auto(SgTypeset) number = sg_typeset(legend->canvas, count_text,
                                          (SgTextStyle){.size = size, .color = SG_COLOR_MUTED});
    SgBox name_box = sg_draw_text(legend->canvas, name, box.x, box.y,
                                  (SgTextStyle){size, SG_COLOR_TEXT, bold,
                                                .width = box.width - number.width - 0.4 * size,
                                                .is_path = true});
    sg_draw_typeset(
        legend->canvas, &number,
        box.x + (is_flush_right ? box.width - number.width : name_box.width + 0.4 * size), box.y);
}

/* Returns the place for its symbol. */
static SgDisc write_entry(const Legend *legend, unsigned entry, const char *name,
                          const char *count) {
    double size = legend->shape.text_size;
    SgBox box = entry_box(legend, entry);
    write_pair(legend, (SgBox){box.x + 1.5 * size, box.y, box.width - 1.5 * size, box.height}, name,
               false, count);
    return (SgDisc){box.x + 0.5 * size, box.y + box.height / 2, 0.45 * size};
}

char *sg_swatch_name(const SgScene *scene, const SgStyle *style, uint32_t swatch) {
    bool is_one_section =
        g_str_equal(style->color_by->name, "section") && swatch < SG_MAX_COLORED_CATEGORIES;
    return is_one_section ? sg_scene_section_name(scene, swatch)
                          : g_strdup(style->swatches[swatch].name);
}

SgShortText sg_ramp_tick(const SgStyle *style, unsigned tick) {
    const double values[SG_RAMP_TICKS] = {style->low, style->middle, style->high};
    return (style->color_by->type == SG_REAL ? sg_decimal : sg_whole)(values[tick]);
}

/* One entry for the swatches from `first` on, with a slice for each of their first few colours. */
static void draw_other_swatches(const Legend *legend, unsigned first) {
    enum { MAX_SLICES = 4 };
    const SgStyle *style = legend->scene->style;
    uint32_t count = style->swatch_count - first, pages = 0;
    for (uint32_t i = first; i < style->swatch_count; i++)
        pages += style->swatches[i].count;
    g_autofree char *name = style->swatch_count > SG_MAX_COLORED_CATEGORIES
                                ? g_strdup("all others")
                                : g_strdup_printf("%u others", count);
    SgDisc symbol = write_entry(legend, first, name, sg_whole(pages).text);
    uint32_t slices = MIN(count, MAX_SLICES);
    for (uint32_t i = 0; i < slices; i++) {
        cairo_move_to(legend->canvas->cairo, symbol.x, symbol.y);
        cairo_arc(legend->canvas->cairo, symbol.x, symbol.y, symbol.radius, 2 * G_PI * i / slices,
                  2 * G_PI * (i + 1) / slices);
        sg_fill(legend->canvas, style->swatches[first + i].color, 1);
    }
}

static void draw_swatches(const Legend *legend) {
    const SgScene *scene = legend->scene;
    uint32_t named = color_entries(scene, legend->shape);
    if (named < scene->style->swatch_count)
        draw_other_swatches(legend, --named);
    for (uint32_t i = 0; i < named; i++) {
        const SgSwatch *swatch = &scene->style->swatches[i];
        g_autofree char *name = sg_swatch_name(scene, scene->style, i);
        sg_fill_disc(legend->canvas, write_entry(legend, i, name, sg_whole(swatch->count).text),
                     swatch->color);
    }
}

static void draw_ramp(const Legend *legend) {
    enum { STEPS = 48 };
    const SgStyle *style = legend->scene->style;
    SgBox bar = entry_box(legend, 0);
    for (int step = 0; step < STEPS; step++) {
        double passed = bar.width * step / STEPS;
        sg_fill_box(legend->canvas, (SgBox){bar.x + passed, bar.y, bar.width - passed, bar.height},
                    sg_ramp_color(step / (STEPS - 1.0)));
    }
    for (SgAlign align = SG_LEFT; align <= SG_RIGHT; align++) {
        SgShortText value = sg_ramp_tick(style, align);
        sg_draw_text(legend->canvas, value.text, bar.x + bar.width * align / 2, bar.y + bar.height,
                     (SgTextStyle){0.85 * legend->shape.text_size, SG_COLOR_MUTED, .align = align});
    }
}

static void draw_size_entry(const Legend *legend, unsigned entry) {
    g_autofree char *column = sg_column_title(legend->scene->style->size_by->name);
    g_autofree char *name = g_strconcat("Size: ", column, NULL);
    SgDisc large = write_entry(legend, entry, name, "");
    sg_trace_disc(legend->canvas, large);
    sg_trace_disc(legend->canvas, (SgDisc){large.x, large.y + large.radius / 2, large.radius / 2});
    sg_stroke(legend->canvas, 0.15 * large.radius, SG_COLOR_MUTED, 1);
}

void sg_draw_legend(SgCanvas *canvas, const SgScene *scene, SgLegendLayout shape, SgPoint corner) {
    Legend legend = {canvas, scene, shape, corner};
    bool has_swatches = scene->style->swatch_count > 0;
    g_autofree char *heading = sg_column_title(scene->style->color_by->name);
    g_autofree char *counted = g_strconcat(scene->noun, "s", NULL);
    write_pair(&legend, (SgBox){corner.x, corner.y, shape.width, row_height(shape)}, heading, true,
               has_swatches ? counted : "");
    if (has_swatches)
        draw_swatches(&legend);
    else
        draw_ramp(&legend);
    unsigned entry = color_entries(scene, shape);
    if (shows_sizes(scene))
        draw_size_entry(&legend, entry++);
    if (scene->marked) {
        SgDisc symbol = write_entry(&legend, entry, "Matches", sg_whole(scene->marked_count).text);
        symbol.radius *= 0.7;
        sg_fill_disc(canvas, symbol, SG_COLOR_NEUTRAL);
        sg_draw_mark_ring(canvas, symbol);
    }
}

static void describe_positions(GString *caption, const SgScene *scene) {
    if (scene->shape == SG_SHAPE_RINGS)
        g_string_append(caption,
                        " The farther out it lies, the more clicks it is from the start page.");
    else if (scene->shape == SG_SHAPE_BUBBLES)
        g_string_append(caption, " Each bubble holds a section.");
    else if (scene->map->graph->edge_count > 0)
        g_string_append_printf(caption, " %s that link to each other lie close together.",
                               scene->map->group ? "Those" : "Pages");
}

static void describe_links(GString *caption, const SgScene *scene, uint32_t max_faint_links) {
    uint32_t all = scene->map->graph->edge_count;
    const char *others = all - scene->structural_count > max_faint_links
                             ? "a sample of the others is faint grey"
                             : "the others are faint grey";
    if (all == 0)
        g_string_append(caption, " There are no links between pages.");
    else if (scene->shape == SG_SHAPE_BUBBLES)
        g_string_append(caption, " Arrows show the strongest flows of links between sections: the "
                                 "wider, the more links.");
    else if (scene->shape == SG_SHAPE_RINGS && scene->structural_count < all)
        g_string_append_printf(caption, " Coloured lines are the shortest click paths; %s.",
                               others);
    else if (scene->structural_count == all)
        g_string_append(caption, " Every link is drawn.");
    else
        g_string_append_printf(caption,
                               " Coloured lines are the links that shape the map (%s of %s); %s.",
                               sg_whole(scene->structural_count).text, sg_whole(all).text, others);
}

char *sg_map_caption(const SgScene *scene, uint32_t max_faint_links) {
    GString *caption = g_string_new(NULL);
    if (scene->shape == SG_SHAPE_TREE) {
        g_string_assign(caption, sg_tree_caption);
    } else {
        g_string_printf(caption, "Each dot is a %s.", scene->noun);
        describe_positions(caption, scene);
        describe_links(caption, scene, max_faint_links);
    }
    if (scene->style->swatch_count > SG_PALETTE_SIZE && scene->shape != SG_SHAPE_TREE)
        g_string_append(caption,
                        " Smaller groups share colours, chosen so that neighbours differ.");
    if (scene->marked)
        g_string_append_printf(caption, " Ringed %ss match a pattern.", scene->noun);
    if (scene->map->layout)
        g_string_append_printf(caption, " Layout: %s.", scene->map->layout);
    return g_string_free(caption, false);
}
