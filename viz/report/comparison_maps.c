#include "viz/report/comparison_maps.h"

#include "viz/map/align.h"
#include "viz/map/plot.h"
#include "viz/map/tree_plot.h"
#include "viz/shapes.h"
#include "viz/wording.h"

enum { BEFORE, AFTER, VERSIONS };
enum { RELINKED = SG_MIGRATION_STATUS_COUNT, LEGEND_ENTRY_COUNT };
enum { MAX_SHAPES = 1500, MAX_RINGED = 100, TITLE_HEIGHT = 16, GAP = 8 };

static const struct {
    const char *name;
    SgColor color;
} legend_entries[LEGEND_ENTRY_COUNT] = {
    [SG_PAGE_KEPT] = {"Same address", SG_COLOR_NEUTRAL},
    [SG_PAGE_MOVED] = {"New address", 0x0072B2},
    [SG_PAGE_ADDED] = {"Added", 0x009E73},
    [SG_PAGE_GONE] = {"Gone or orphaned", 0xD55E00},
    [SG_PAGE_UNKNOWN] = {"Not compared", 0xDDCC77},
    [RELINKED] = {"Links changed", 0x882255},
};

static const double aspect = 1.45;

struct SgComparisonMaps {
    SgMap new_map; /* That of the report, perhaps with `structural` in place of its own. */
    bool *structural;
    SgScene *scenes[VERSIONS];
    SgDisc *discs[VERSIONS]; /* NULL for layouts with rings or bubbles, which are not aligned. */
    SgCell *marks[VERSIONS];
    SgBox bounds;
    uint32_t counts[VERSIONS][LEGEND_ENTRY_COUNT];
};

static SgVersionMap arrange(SgComparisonMaps *maps, int version) {
    const SgScene *scene = maps->scenes[version];
    const SgMap *map = scene->map;
    maps->discs[version] = sg_arrange(map->nodes, scene->style->sizes, scene->shape, aspect);
    return (SgVersionMap){map->graph, map->start, maps->discs[version]};
}

/* Changed pages also get a ring if they are few, or they would be hard to find on a large site. */
static void color_by_status(SgComparisonMaps *maps, int version, const SgMigrationStatus *statuses,
                            const bool *relinked) {
    SgScene *scene = maps->scenes[version];
    SgCell *marks = maps->marks[version] = g_new0(SgCell, scene->node_count + 1);
    for (uint32_t node = 0; node < scene->node_count; node++) {
        int entry_index =
            statuses[node] == SG_PAGE_KEPT && relinked[node] ? RELINKED : (int)statuses[node];
        scene->style->colors[node] = legend_entries[entry_index].color;
        maps->counts[version][entry_index]++;
        marks[node].integer = entry_index != SG_PAGE_KEPT;
    }
    uint32_t changed = scene->node_count - maps->counts[version][SG_PAGE_KEPT];
    scene->has_own_colors = true;
    scene->marked = changed <= MAX_RINGED ? marks : NULL;
    scene->marked_count = scene->marked ? changed : 0;
}

/* Pages keep their old places, so a link that was there before is drawn as it was then. The links
 * that the new layout chose would cross the whole map. */
static void keep_structural_links(SgComparisonMaps *maps, const uint32_t *partners) {
    const SgScene *old = maps->scenes[BEFORE];
    SgMap *map = &maps->new_map;
    const SgGraph *graph = map->graph;
    if (old->shape != SG_SHAPE_FREE || !map->structural)
        return;
    maps->structural = g_new(bool, (size_t)graph->edge_count + 1);
    for (uint32_t node = 0; node < graph->node_count; node++)
        for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++) {
            uint32_t source = partners[node], target = partners[graph->target[edge]];
            uint32_t old_edge = source == SG_NONE || target == SG_NONE
                                    ? SG_NONE
                                    : sg_graph_find_edge(old->map->graph, source, target);
            maps->structural[edge] =
                old_edge == SG_NONE ? map->structural[edge] : sg_scene_is_structural(old, old_edge);
        }
    map->structural = maps->structural;
}

SgComparisonMaps *sg_comparison_maps_new(const SgReport *report, GError **error) {
    const SgMigration *migration = report->migration;
    g_autoptr(SgComparisonMaps) maps = g_new0(SgComparisonMaps, 1);
    const SgScene *old = maps->scenes[BEFORE] = sg_scene_new(migration->old_map, error);
    if (!old)
        return NULL;
    maps->new_map = *report->map;
    keep_structural_links(maps, migration->partners);
    const SgScene *new = maps->scenes[AFTER] = sg_scene_new(&maps->new_map, error);
    if (!new)
        return NULL;
    g_autofree bool *relinked =
        new->shape == SG_SHAPE_FREE
            ? sg_align(arrange(maps, BEFORE), arrange(maps, AFTER), migration->partners)
            : g_new0(bool, new->node_count + 1);
    if (new->shape == SG_SHAPE_FREE)
        maps->bounds = sg_box_union(sg_bounds(maps->discs[BEFORE], old->node_count),
                                    sg_bounds(maps->discs[AFTER], new->node_count));
    g_autofree bool *old_relinked = g_new0(bool, old->node_count + 1);
    for (uint32_t node = 0; node < new->node_count; node++)
        if (relinked[node])
            old_relinked[migration->partners[node]] = true;
    color_by_status(maps, BEFORE, migration->old_statuses, old_relinked);
    color_by_status(maps, AFTER, migration->new_statuses, relinked);
    return g_steal_pointer(&maps);
}

void sg_comparison_maps_free(SgComparisonMaps *maps) {
    if (!maps)
        return;
    for (int version = 0; version < VERSIONS; version++) {
        sg_scene_free(maps->scenes[version]);
        g_free(maps->discs[version]);
        g_free(maps->marks[version]);
    }
    g_free(maps->structural);
    g_free(maps);
}

static void draw_title(SgCanvas *canvas, const SgScene *scene, int version, SgBox box) {
    SgTextStyle style = {SG_BODY_SIZE, SG_COLOR_TEXT, .bold = true};
    double taken =
        sg_draw_text(canvas, version == BEFORE ? "Before" : "After", box.x, box.y, style).width +
        GAP;
    g_autofree char *summary = sg_scene_summary(scene);
    sg_draw_text(canvas, summary, box.x + taken, box.y + 1.6,
                 (SgTextStyle){SG_SMALL_SIZE, SG_COLOR_MUTED, .width = box.width - taken});
    sg_draw_rule(canvas, box.x, box.y + TITLE_HEIGHT - 1, box.width, SG_COLOR_RULE);
}

static void draw_version(SgCanvas *canvas, const SgComparisonMaps *maps, int version, SgBox box,
                         SgComparisonLayout layout) {
    const SgScene *scene = maps->scenes[version];
    SgPlotOptions options = {
        .box = {box.x, box.y + TITLE_HEIGHT, box.width, box.height - TITLE_HEIGHT},
        .text_size = layout == SG_STACKED ? 6.8 : 5.4,
        .labels_only_marked = layout == SG_SIDE_BY_SIDE,
        .max_shapes = MAX_SHAPES,
        .discs = maps->discs[version],
        .bounds = maps->bounds,
    };
    sg_draw_plot(canvas, scene, options);
    draw_title(canvas, scene, version, box);
}

static void draw_legend(SgCanvas *canvas, const SgComparisonMaps *maps, SgPoint at) {
    for (int entry_index = 0; entry_index < LEGEND_ENTRY_COUNT; entry_index++) {
        uint32_t count = MAX(maps->counts[BEFORE][entry_index], maps->counts[AFTER][entry_index]);
        if (count == 0)
            continue;
        g_autofree char *entry =
            g_strdup_printf("%s (%s)", legend_entries[entry_index].name, sg_whole(count).text);
        sg_fill_disc(canvas, (SgDisc){at.x + 3.5, at.y + 5.6, 3.5},
                     legend_entries[entry_index].color);
        at.x += 18 + sg_draw_text(canvas, entry, at.x + 10, at.y,
                                  (SgTextStyle){7.5, .color = SG_COLOR_TEXT})
                         .width;
    }
}

/* Draws the legend and the caption at the bottom of `box`, and shrinks it by them. */
static void draw_key(SgCanvas *canvas, const SgComparisonMaps *maps, const char *words,
                     SgBox *box) {
    g_auto(SgTypeset) caption = sg_typeset(
        canvas, words, (SgTextStyle){7.5, SG_COLOR_MUTED, .width = box->width, .lines = 2});
    box->height -= caption.height + TITLE_HEIGHT;
    draw_legend(canvas, maps, (SgPoint){box->x, box->y + box->height + 2});
    sg_draw_typeset(canvas, &caption, box->x, box->y + box->height + TITLE_HEIGHT);
}

void sg_draw_comparison_maps(SgCanvas *canvas, const SgComparisonMaps *maps, SgBox box,
                             SgComparisonLayout layout) {
    g_autofree char *size = sg_column_title(maps->scenes[AFTER]->style->size_by->name);
    g_autofree char *words = g_strdup_printf(
        "Each dot is a page, sized by %s.%s", size,
        maps->discs[AFTER] ? " A page keeps its place on both maps, whatever its address, unless "
                             "its strongest links have changed."
                           : "");
    draw_key(canvas, maps, maps->scenes[AFTER]->shape == SG_SHAPE_TREE ? sg_tree_caption : words,
             &box);
    SgBox half = box;
    SgPoint step = {0, 0};
    if (layout == SG_STACKED)
        step.y = (half.height = box.height / 2);
    else
        step.x = (half.width = box.width / 2 - GAP) + 2 * GAP;
    for (int version = 0; version < VERSIONS; version++)
        draw_version(
            canvas, maps, version,
            (SgBox){half.x + version * step.x, half.y + version * step.y, half.width, half.height},
            layout);
}

bool sg_comparison_has_trees(const SgComparisonMaps *maps) {
    return maps->scenes[BEFORE]->map->parents && maps->scenes[AFTER]->map->parents;
}

void sg_draw_comparison_trees(SgCanvas *canvas, const SgComparisonMaps *maps, SgBox box) {
    const double text_size = 6.6;
    g_autofree char *words = g_strconcat(
        sg_tree_caption, " The bar under a branch shows what became of all its pages.", NULL);
    draw_key(canvas, maps, words, &box);
    box.height /= VERSIONS;
    for (int version = 0; version < VERSIONS; version++) {
        g_autoptr(SgTreePlot) plot =
            sg_tree_plot_new(maps->scenes[version], box.width, box.height - TITLE_HEIGHT - 2 * GAP,
                             text_size, text_size);
        draw_title(canvas, maps->scenes[version], version, box);
        sg_draw_tree_plot(canvas, plot, (SgPoint){box.x, box.y + TITLE_HEIGHT + GAP / 2.0});
        box.y += box.height;
    }
}
