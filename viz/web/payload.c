/* Integers are LEB128 varints, reals are eight bytes, and texts end in a NUL. A list begins with
 * its length. site.js reads the same things in the same order. */
#include "viz/web/payload.h"

#include "viz/map/bubbles.h"
#include "viz/map/labels.h"
#include "viz/map/legend.h"
#include "viz/map/plot.h"

#include <libdeflate.h>
#include <string.h>

/* Sizes are from 4 to 40, so each takes one byte. */
enum { STEPS_PER_SIZE = 3 };

enum { MAX_FAINT_LINKS = 5000, RAMP_STOPS = 9, STEPS_PER_UNIT = 100, COMPRESSION_LEVEL = 3 };

/* The same as in the default PNG, so that both look alike. */
static const SgPlotOptions frame = {.box = {0, 0, 942, 680}, .text_size = 12};

static void put_varint(GString *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        g_string_append_c(out, (char)(value | 0x80));
    g_string_append_c(out, (char)value);
}

static void put_real(GString *out, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = GUINT64_TO_LE(bits);
    g_string_append_len(out, (const char *)&bits, sizeof bits);
}

static void put_text(GString *out, const char *text) {
    g_string_append_c(g_string_append(out, text ? text : ""), '\0');
}

static void put_and_free(GString *out, char *text) {
    put_text(out, text);
    g_free(text);
}

static void put_disc(GString *out, SgDisc disc) {
    const double lengths[] = {disc.x, disc.y, disc.radius};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++)
        put_varint(out, (uint64_t)lround(fmax(lengths[i], 0) * STEPS_PER_UNIT));
}

static void put_texts(GString *out, const SgScene *scene) {
    put_text(out, scene->map->site->name);
    put_and_free(out, sg_scene_summary(scene));
    put_text(out, scene->map->scope);
    put_text(out, scene->map->site->incomplete);
    put_and_free(out, scene->shape == SG_SHAPE_TREE
                          ? g_strdup("Each dot is a page, and a line joins it to its parent in the "
                                     "site tree. Layout: tree.")
                          : sg_map_caption(scene, MAX_FAINT_LINKS));
    put_text(out, scene->style->color_by->name);
    put_text(out, scene->style->size_by->name);
    put_text(out, scene->map->layout);
}

static void put_ramp(GString *out) {
    put_varint(out, RAMP_STOPS);
    for (int stop = 0; stop < RAMP_STOPS; stop++)
        put_varint(out, sg_ramp_color(stop / (RAMP_STOPS - 1.0)));
}

/* The rows of the map's table of pages that the file holds: the nodes, and then the orphans. */
typedef struct {
    const SgTable *table;
    uint32_t count;
    uint32_t *rows;
} Pages;

static Pages choose_pages(const SgMap *map) {
    const SgTable *table = map->pages ? map->pages : map->nodes;
    const SgCell *is_orphan = sg_table_cells(table, "orphan");
    Pages pages = {table, 0, g_new0(uint32_t, table->row_count + 1)};
    for (uint32_t row = 0; row < table->row_count; row++)
        if (row < map->graph->node_count || (is_orphan && is_orphan[row].integer == 1))
            pages.rows[pages.count++] = row;
    return pages;
}

/* No link gives an orphan a place, so they stand in rows under the map. */
static SgDisc place_of_orphan(SgBox map, uint32_t index, uint32_t count) {
    const double max_spacing = 14, max_height = 90, gap = 34;
    double width = MAX(map.width, frame.box.width / 2);
    double spacing = MIN(max_spacing, sqrt(width * max_height / count));
    uint32_t per_row = MIN((uint32_t)(width / spacing), count), line = index / per_row;
    return (SgDisc){map.x + map.width / 2 + spacing * (index % per_row - (per_row - 1) / 2.0),
                    map.y + map.height + gap + spacing * line, 0.27 * spacing};
}

static void put_pages(GString *out, const SgPlot *plot, const Pages *pages) {
    const SgScene *scene = plot->scene;
    const SgMap *map = scene->map;
    const SgCell *urls = sg_table_cells(pages->table, "url");
    SgBox bounds = sg_bounds(plot->discs, scene->node_count);
    put_varint(out, pages->count);
    for (uint32_t i = 0; i < pages->count; i++) {
        uint32_t row = pages->rows[i];
        bool is_node = row < scene->node_count;
        put_disc(out, is_node ? plot->discs[row]
                              : place_of_orphan(bounds, i - scene->node_count,
                                                pages->count - scene->node_count));
        put_text(out, urls[row].text);
        put_and_free(out, sg_titles_short_name(scene->titles, row));
        put_varint(out, is_node && sg_scene_is_marked(scene, row));
        put_varint(out, is_node && sg_scene_is_generated(scene, row));
        put_varint(out, !is_node);
        put_varint(out, map->parents && map->parents[row] != SG_NONE ? map->parents[row] + 1 : 0);
    }
    put_varint(out, map->start != SG_NONE);
    if (map->start != SG_NONE)
        put_varint(out, map->start);
}

/* Targets are delta-coded, so a menu is the same bytes on every page and compresses well. */
static void put_links(GString *out, const SgScene *scene) {
    const SgGraph *graph = scene->map->graph;
    put_varint(out, MAX_FAINT_LINKS);
    put_varint(out, graph->node_count);
    put_varint(out, graph->edge_count);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        put_varint(out, sg_graph_outdegree(graph, node));
        uint64_t last = 0;
        for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++) {
            put_varint(out,
                       (graph->target[edge] - last) << 1 | sg_scene_is_structural(scene, edge));
            last = graph->target[edge];
        }
    }
}

static void put_guides(GString *out, const SgScene *scene, const GArray *guides) {
    uint32_t rings = scene->shape == SG_SHAPE_RINGS ? guides->len : 0;
    put_varint(out, rings);
    for (uint32_t ring = 0; ring < rings; ring++)
        put_disc(out, g_array_index(guides, SgDisc, ring));

    uint32_t bubbles = guides->len - rings;
    put_varint(out, bubbles);
    for (uint32_t section = 0; section < bubbles; section++) {
        put_disc(out, g_array_index(guides, SgDisc, section));
        put_varint(out, sg_scene_section_color(scene, section));
    }

    g_autoptr(GArray) flows = sg_find_section_flows(scene, bubbles);
    put_varint(out, flows->len);
    for (guint i = 0; i < flows->len; i++) {
        SgEdge flow = g_array_index(flows, SgEdge, i);
        put_varint(out, flow.source);
        put_varint(out, flow.target);
        put_real(out, (double)flow.weight / g_array_index(flows, SgEdge, 0).weight);
    }
}

static void put_section_labels(GString *out, const SgPlot *plot, const GArray *guides) {
    g_autoptr(GArray) labels = sg_choose_section_labels(plot, guides);
    put_varint(out, labels->len);
    for (guint i = 0; i < labels->len; i++) {
        SgSectionLabel label = g_array_index(labels, SgSectionLabel, i);
        put_disc(out, label.anchor);
        put_and_free(out, sg_scene_section_name(plot->scene, label.section));
        put_varint(out, sg_scene_section_color(plot->scene, label.section));
        put_real(out, label.emphasis);
    }
}

/* Each node has the number of its swatch or, on a ramp, its colour. */
static void put_coloring(GString *out, const SgScene *scene, const SgStyle *style) {
    put_varint(out, scene->node_count);
    for (uint32_t node = 0; node < scene->node_count; node++)
        put_varint(out, style->swatch_count > 0 ? style->swatch_of[node] : style->colors[node]);
    put_varint(out, style->swatch_count);
    for (uint32_t i = 0; i < style->swatch_count; i++) {
        put_and_free(out, sg_swatch_name(scene, style, i));
        put_varint(out, style->swatches[i].color);
        put_varint(out, style->swatches[i].count);
    }
    put_varint(out, SG_RAMP_TICKS);
    for (unsigned tick = 0; tick < SG_RAMP_TICKS; tick++)
        put_text(out, sg_ramp_tick(style, tick).text);
}

static bool varies(const SgColumn *column, size_t row_count) {
    for (size_t row = 1; row < row_count; row++)
        if (column->type == SG_TEXT ? g_strcmp0(column->cells[row].text, column->cells[0].text) != 0
                                    : column->cells[row].integer != column->cells[0].integer)
            return true;
    return false;
}

static void put_sizes(GString *out, const SgScene *scene, const SgStyle *style) {
    put_varint(out, scene->node_count);
    for (uint32_t node = 0; node < scene->node_count; node++)
        put_varint(out, (uint64_t)lround(style->sizes[node] * STEPS_PER_SIZE));
}

/* The colours and the sizes that a column gives, each as a list of one or none. */
static void put_styles(GString *out, const SgScene *scene, const SgColumn *column) {
    static const char *const prose[] = {"title", "sample", "description", "h1", "parent", NULL};
    bool is_of_use = !g_strv_contains(prose, column->name) && varies(column, scene->node_count);
    bool colors = is_of_use || column == scene->style->color_by;
    bool sizes = (is_of_use && !sg_holds_categories(column)) || column == scene->style->size_by;
    SgStyleOptions options = {column->name, sizes ? column->name : NULL};
    g_autoptr(SgStyle) style =
        colors || sizes ? sg_style_new(scene->map->nodes, &options, NULL) : NULL;
    put_varint(out, colors);
    if (colors)
        put_coloring(out, scene, style);
    put_varint(out, sizes);
    if (sizes)
        put_sizes(out, scene, style);
}

static void put_values(GString *out, const SgColumn *column, const Pages *pages) {
    static const char *const types[] = {[SG_INTEGER] = "number",
                                        [SG_REAL] = "number",
                                        [SG_BOOLEAN] = "boolean",
                                        [SG_TEXT] = "text"};
    put_text(out, column->name);
    put_and_free(out, sg_column_title(column->name));
    put_text(out, types[column->type]);
    put_varint(out, pages->count);
    for (uint32_t i = 0; i < pages->count; i++)
        if (column->type == SG_TEXT)
            put_text(out, column->cells[pages->rows[i]].text);
        /* Rounded to a float, as the further digits would not compress. */
        else if (column->type == SG_REAL)
            put_real(out, (float)column->cells[pages->rows[i]].real);
        else
            put_real(out, sg_column_number(column, pages->rows[i]));
}

static void put_columns(GString *out, const SgScene *scene, const Pages *pages) {
    static const char *const already_written[] = {"url", "x", "y", "marked", "generated", NULL};
    const SgTable *nodes = scene->map->nodes;
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    for (size_t i = 0; i < nodes->columns->len; i++) {
        const SgColumn *column = sg_table_at(nodes, i);
        if (column == scene->style->color_by || column == scene->style->size_by ||
            !g_strv_contains(already_written, column->name))
            g_ptr_array_add(columns, (void *)column);
    }
    put_varint(out, columns->len);
    for (guint i = 0; i < columns->len; i++) {
        const SgColumn *column = g_ptr_array_index(columns, i);
        put_values(out, sg_table_find(pages->table, column->name), pages);
        put_styles(out, scene, column);
    }
}

static GBytes *gzipped(const GString *bytes) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    size_t size = libdeflate_gzip_compress_bound(compressor, bytes->len);
    void *packed = g_malloc(size);
    size = libdeflate_gzip_compress(compressor, bytes->str, bytes->len, packed, size);
    libdeflate_free_compressor(compressor);
    return g_bytes_new_take(packed, size);
}

GBytes *sg_web_payload(const SgScene *scene) {
    SgPlot plot;
    g_autoptr(GArray) guides = sg_plot_fit(&plot, scene, frame);
    g_autoptr(GString) out = g_string_new("");
    put_texts(out, scene);
    put_ramp(out);
    Pages pages = choose_pages(scene->map);
    put_pages(out, &plot, &pages);
    put_links(out, scene);
    put_guides(out, scene, guides);
    put_section_labels(out, &plot, guides);
    put_columns(out, scene, &pages);
    g_free(pages.rows);
    g_free(plot.discs);
    return gzipped(out);
}
