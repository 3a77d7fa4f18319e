#include "viz/layout/circle_packing.h"

#include <glib.h>

enum { COUNT = 400 };

static void test_close_without_overlap(void) {
    for (int steepness = 0; steepness < 8; steepness++) {
        SgDisc discs[COUNT];
        double area = 0;
        for (int i = 0; i < COUNT; i++) {
            discs[i].radius = 1 + 30 * pow(i + 1, -0.3 * steepness);
            area += discs[i].radius * discs[i].radius;
        }
        sg_pack_discs(discs, COUNT, 0);
        for (int a = 0; a < COUNT; a++) {
            g_assert_cmpfloat(sg_length(discs[a].x, discs[a].y), <, 1.5 * sqrt(area));
            for (int b = 0; b < a; b++)
                g_assert_cmpfloat(sg_length(discs[a].x - discs[b].x, discs[a].y - discs[b].y), >=,
                                  discs[a].radius + discs[b].radius);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pack/close-without-overlap", test_close_without_overlap);
    return g_test_run();
}
