#include "tests/support/graphs.h"
#include "tests/support/pictures.h"
#include "viz/map/raster.h"

enum { SIDE = 150 };

static double distance_from_segment(SgDisc a, SgDisc b, SgPoint point) {
    SgPoint line = {b.x - a.x, b.y - a.y};
    double share = ((point.x - a.x) * line.x + (point.y - a.y) * line.y) /
                   MAX(line.x * line.x + line.y * line.y, 1e-9);
    share = CLAMP(share, 0, 1);
    return sg_length(a.x + share * line.x - point.x, a.y + share * line.y - point.y);
}

/* Pixels on the line have ink, across the seams of bands too, and those off it have none. */
static void assert_line(const SgScene *scene, SgDisc from, SgDisc to) {
    g_autoptr(SgCanvas) canvas =
        sg_canvas_new(&(SgCanvasOptions){SG_PICTURE_PNG, SIDE, SIDE, .zoom = 1}, NULL, NULL);
    SgPlot plot = {scene, {0, 0, SIDE, SIDE}, (SgDisc[]){from, to}};
    sg_draw_raster(canvas, &plot, (SgRasterContent){.links = true});
    cairo_surface_t *image = cairo_get_target(canvas->cairo);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            SgPoint centre = {x + 0.5, y + 0.5};
            double distance = distance_from_segment(from, to, centre);
            bool is_end = distance_from_segment(from, from, centre) < 1 ||
                          distance_from_segment(to, to, centre) < 1;
            if (distance > 1.01)
                g_assert_cmphex(pixel_at(image, x, y), ==, SG_COLOR_WHITE);
            else if (distance < 0.3 && !is_end)
                g_assert_cmphex(pixel_at(image, x, y), !=, SG_COLOR_WHITE);
        }
}

static void test_lines_run_between_their_ends(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(SampleSite) site = sample_site(chain_graph(2));
    g_autoptr(SgScene) scene = sg_scene_new(&site->map, NULL);
    for (int round = 0; round < 200; round++) {
        double ends[4];
        for (int i = 0; i < 4; i++)
            ends[i] = round % 4 < 2
                          ? g_rand_double_range(random, 2, SIDE - 3)
                          : 31.5 + 0.5 * g_rand_int_range(random, 0, 4) + 64 * (round >> i & 1);
        site->structural[0] = round % 3;
        assert_line(scene, (SgDisc){ends[0], ends[1], 1}, (SgDisc){ends[2], ends[3], 1});
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/raster/lines-run-between-their-ends", test_lines_run_between_their_ends);
    return g_test_run();
}
