#include "viz/map/picture.h"

#include "base/error.h"
#include "viz/map/legend.h"
#include "viz/map/plot.h"
#include "viz/map/raster.h"
#include "viz/text.h"

/* A map of any size is drawn in units that give it the area of this sheet. */
enum { SHEET_WIDTH = 1200, SHEET_HEIGHT = 800, MARGIN = 28, LEGEND_WIDTH = 190 };
enum { DEFAULT_PIXELS_PER_UNIT = 2, MAX_SHAPES = 25000 };
enum { MIN_SIDE = 100, MAX_SIDE = 14400, MAX_ASPECT_RATIO = 4 };

static const double text_size = 12;

/* Each of these three shrinks `space` by what it uses. */

static void draw_heading(SgCanvas *canvas, const SgScene *scene, SgBox *space) {
    const SgSiteInfo *site = scene->map->site;
    g_autofree char *summary = sg_scene_summary(scene);
    double y = space->y - 6;
    y += sg_draw_text(canvas, site->name, space->x, y,
                      (SgTextStyle){22, SG_COLOR_TEXT, true, .width = space->width})
             .height;
    y += sg_draw_text(canvas, summary, space->x, y,
                      (SgTextStyle){13, SG_COLOR_MUTED, .width = space->width})
             .height;
    if (scene->map->scope)
        y += sg_draw_text(canvas, scene->map->scope, space->x, y,
                          (SgTextStyle){13, SG_COLOR_TEXT, .width = space->width, .lines = 2})
                 .height;
    if (site->incomplete) {
        g_autofree char *warning = g_strconcat("Incomplete crawl: ", site->incomplete, NULL);
        y += sg_draw_text(
                 canvas, warning, space->x, y,
                 (SgTextStyle){13, SG_COLOR_WARNING, true, .width = space->width, .lines = 2})
                 .height;
    }
    space->height -= y - space->y;
    space->y = y;
}

static void draw_caption(SgCanvas *canvas, const SgScene *scene, SgBox *space) {
    g_autofree char *caption = sg_map_caption(scene, SG_MAX_FAINT_LINKS);
    g_auto(SgTypeset) text = sg_typeset(
        canvas, caption, (SgTextStyle){11, SG_COLOR_MUTED, .width = space->width, .lines = 4});
    space->height -= text.height;
    sg_draw_typeset(canvas, &text, space->x, space->y + space->height + text_size / 2);
}

static void draw_legend(SgCanvas *canvas, const SgScene *scene, SgBox *space) {
    /* The branches of the tree are named, and have the colours of their sections. */
    if (scene->shape == SG_SHAPE_TREE && g_str_equal(scene->style->color_by->name, "section"))
        return;
    SgLegendLayout shape = {
        LEGEND_WIDTH, 1, text_size,
        (unsigned)CLAMP(space->height / (2 * text_size) - 4, 2, SG_PALETTE_SIZE + 1)};
    if (canvas->width > 1.15 * canvas->height) {
        space->width -= LEGEND_WIDTH + text_size;
        sg_draw_legend(canvas, scene, shape,
                       (SgPoint){space->x + space->width + text_size, space->y + 2 * text_size});
    } else {
        shape.width = space->width;
        shape.columns = (unsigned)(space->width / LEGEND_WIDTH);
        space->height -= sg_legend_height(scene, shape) + text_size / 2;
        sg_draw_legend(canvas, scene, shape, (SgPoint){space->x, space->y + space->height});
    }
}

static bool choose_size(SgCanvasOptions *options, int width, int height, GError **error) {
    const double aspect = (double)SHEET_WIDTH / SHEET_HEIGHT;
    if (width == 0 && height == 0)
        width = SHEET_WIDTH * (options->format == SG_PICTURE_PNG ? DEFAULT_PIXELS_PER_UNIT : 1);
    options->width = width ? width : round(height * aspect);
    options->height = height ? height : round(width / aspect);
    double shorter = MIN(options->width, options->height);
    double longer = MAX(options->width, options->height);
    if (shorter < MIN_SIDE || longer > MAX_SIDE || longer > MAX_ASPECT_RATIO * shorter)
        return sg_fail_usage(error,
                             "cannot draw a map of %.0f by %.0f: give sides from %d to %d, with "
                             "one at most %d times the other",
                             options->width, options->height, MIN_SIDE, MAX_SIDE, MAX_ASPECT_RATIO);
    options->zoom = sqrt(shorter * longer / (SHEET_WIDTH * SHEET_HEIGHT));
    return true;
}

bool sg_map_check_size(int width, int height, GError **error) {
    return choose_size(&(SgCanvasOptions){0}, width, height, error);
}

bool sg_map_write(const SgMap *map, SgPictureFormat format, int width, int height, FILE *stream,
                  GError **error) {
    SgCanvasOptions options = {.format = format, .title = map->site->name, .time = map->site->time};
    if (!choose_size(&options, width, height, error))
        return false;
    g_autoptr(SgScene) scene = sg_scene_new(map, error);
    g_autoptr(SgCanvas) canvas = scene ? sg_canvas_new(&options, stream, error) : NULL;
    if (!canvas)
        return false;
    SgBox space = sg_box_grown((SgBox){0, 0, canvas->width, canvas->height}, -MARGIN);
    draw_heading(canvas, scene, &space);
    draw_caption(canvas, scene, &space);
    draw_legend(canvas, scene, &space);
    sg_draw_plot(canvas, scene, (SgPlotOptions){space, text_size, .max_shapes = MAX_SHAPES});
    return sg_canvas_finish(canvas, error);
}
