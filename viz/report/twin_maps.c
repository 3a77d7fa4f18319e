#include "viz/report/twin_maps.h"

#include "viz/map/align.h"
#include "viz/map/plot.h"
#include "viz/shapes.h"
#include "viz/wording.h"

enum { BEFORE, AFTER, VERSIONS };
enum { RELINKED = SG_PAGE_FATE_COUNT, LOOK_COUNT };
enum { MOST_SHAPES = 1500, MOST_RINGED = 100, TITLE_HEIGHT = 16, GAP = 8 };

static const struct {
    const char *name;
    SgColor color;
} looks[LOOK_COUNT] = {
    [SG_PAGE_KEPT] = {"In place", SG_NEUTRAL},      [SG_PAGE_MOVED] = {"New address", 0x0072B2},
    [SG_PAGE_ADDED] = {"Added", 0x009E73},          [SG_PAGE_GONE] = {"Gone or cut off", 0xD55E00},
    [SG_PAGE_UNKNOWN] = {"Not compared", 0xDDCC77}, [RELINKED] = {"Linked anew", 0x882255},
};

static const double aspect = 1.45;

struct SgTwinMaps {
    SgScene *scenes[VERSIONS];
    SgDisc *discs[VERSIONS]; /* NULL for a layout whose rings or bubbles give it its order. */
    SgCell *marks[VERSIONS];
    SgBox bounds;
    uint32_t counts[VERSIONS][LOOK_COUNT];
};

static SgVersionMap arrange(SgTwinMaps *maps, int version) {
    const SgScene *scene = maps->scenes[version];
    const SgMap *map = scene->map;
    maps->discs[version] = sg_arrange(map->nodes, scene->style->sizes, scene->shape, aspect);
    return (SgVersionMap){map->graph, map->start, maps->discs[version]};
}

/* On a large site a few changed pages would be lost without a ring. */
static void paint(SgTwinMaps *maps, int version, const SgPageFate *fates, const bool *relinked) {
    SgScene *scene = maps->scenes[version];
    SgCell *marks = maps->marks[version] = g_new0(SgCell, scene->node_count + 1);
    for (uint32_t node = 0; node < scene->node_count; node++) {
        int look = fates[node] == SG_PAGE_KEPT && relinked[node] ? RELINKED : (int)fates[node];
        scene->style->colors[node] = looks[look].color;
        maps->counts[version][look]++;
        marks[node].integer = look != SG_PAGE_KEPT;
    }
    uint32_t changed = scene->node_count - maps->counts[version][SG_PAGE_KEPT];
    scene->has_own_colors = true;
    scene->marked = changed <= MOST_RINGED ? marks : NULL;
    scene->marked_count = scene->marked ? changed : 0;
}

SgTwinMaps *sg_twin_maps_new(const SgReport *report, GError **error) {
    const SgMigration *migration = report->migration;
    g_autoptr(SgTwinMaps) maps = g_new0(SgTwinMaps, 1);
    const SgScene *old = maps->scenes[BEFORE] = sg_scene_new(migration->old_map, error);
    const SgScene *new = maps->scenes[AFTER] = old ? sg_scene_new(report->map, error) : NULL;
    if (!new)
        return NULL;
    g_autofree bool *relinked =
        new->shape == SG_SHAPE_FREE
            ? sg_align(arrange(maps, BEFORE), arrange(maps, AFTER), migration->partners)
            : g_new0(bool, new->node_count + 1);
    if (new->shape == SG_SHAPE_FREE)
        maps->bounds = sg_box_holding(sg_bounds(maps->discs[BEFORE], old->node_count),
                                      sg_bounds(maps->discs[AFTER], new->node_count));
    g_autofree bool *old_relinked = g_new0(bool, old->node_count + 1);
    for (uint32_t node = 0; node < new->node_count; node++)
        if (relinked[node])
            old_relinked[migration->partners[node]] = true;
    paint(maps, BEFORE, migration->old_fates, old_relinked);
    paint(maps, AFTER, migration->new_fates, relinked);
    return g_steal_pointer(&maps);
}

void sg_twin_maps_free(SgTwinMaps *maps) {
    if (!maps)
        return;
    for (int version = 0; version < VERSIONS; version++) {
        sg_scene_free(maps->scenes[version]);
        g_free(maps->discs[version]);
        g_free(maps->marks[version]);
    }
    g_free(maps);
}

static void draw_version(SgCanvas *canvas, const SgTwinMaps *maps, int version, SgBox box,
                         SgTwinPlacing placing) {
    const SgScene *scene = maps->scenes[version];
    SgPlotOptions options = {
        .box = {box.x, box.y + TITLE_HEIGHT, box.width, box.height - TITLE_HEIGHT},
        .text_size = placing == SG_STACKED ? 6.8 : 5.4,
        .labels_only_marked = placing == SG_SIDE_BY_SIDE,
        .most_shapes = MOST_SHAPES,
        .discs = maps->discs[version],
        .bounds = maps->bounds,
    };
    sg_draw_plot(canvas, scene, options);
    SgTextStyle style = {SG_BODY_SIZE, SG_INK, .bold = true};
    double taken =
        sg_draw_text(canvas, version == BEFORE ? "Before" : "After", box.x, box.y, style).width +
        GAP;
    g_autofree char *summary = sg_scene_summary(scene);
    sg_draw_text(canvas, summary, box.x + taken, box.y + 1.6,
                 (SgTextStyle){SG_SMALL_SIZE, SG_INK_SOFT, .width = box.width - taken});
    sg_draw_rule(canvas, box.x, box.y + TITLE_HEIGHT - 1, box.width, SG_RULE);
}

static void draw_legend(SgCanvas *canvas, const SgTwinMaps *maps, SgPoint at) {
    for (int look = 0; look < LOOK_COUNT; look++) {
        uint32_t count = MAX(maps->counts[BEFORE][look], maps->counts[AFTER][look]);
        if (count == 0)
            continue;
        g_autofree char *entry = g_strdup_printf("%s (%s)", looks[look].name, sg_whole(count).text);
        sg_fill_disc(canvas, (SgDisc){at.x + 3.5, at.y + 5.6, 3.5}, looks[look].color);
        at.x +=
            18 +
            sg_draw_text(canvas, entry, at.x + 10, at.y, (SgTextStyle){7.5, .color = SG_INK}).width;
    }
}

void sg_draw_twin_maps(SgCanvas *canvas, const SgTwinMaps *maps, SgBox box, SgTwinPlacing placing) {
    g_autofree char *size = sg_column_title(maps->scenes[AFTER]->style->size_by->name);
    g_autofree char *words = g_strdup_printf(
        "Each dot is a page, sized by %s.%s", size,
        maps->discs[AFTER] ? " A page keeps its place on both maps, whatever its address, unless "
                             "its strongest links have changed."
                           : "");
    g_auto(SgTypeset) caption =
        sg_typeset(canvas, words, (SgTextStyle){7.5, SG_INK_SOFT, .width = box.width, .lines = 2});
    box.height -= caption.height + TITLE_HEIGHT;
    SgBox half = box;
    SgPoint step = {0, 0};
    if (placing == SG_STACKED)
        step.y = (half.height = box.height / 2);
    else
        step.x = (half.width = box.width / 2 - GAP) + 2 * GAP;
    for (int version = 0; version < VERSIONS; version++)
        draw_version(
            canvas, maps, version,
            (SgBox){half.x + version * step.x, half.y + version * step.y, half.width, half.height},
            placing);
    draw_legend(canvas, maps, (SgPoint){box.x, box.y + box.height + 2});
    sg_draw_typeset(canvas, &caption, box.x, box.y + box.height + TITLE_HEIGHT);
}
