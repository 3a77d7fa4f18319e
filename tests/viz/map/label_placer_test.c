#include "viz/map/label_placer.h"

static const SgBox frame = {10, 20, 400, 300};

static void test_labels_never_overlap(void) {
    enum { TRIES = 500 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(SgLabelPlacer) placer = sg_label_placer_new(frame, NULL, 0);
    SgBox placed[TRIES];
    size_t count = 0;
    for (int i = 0; i < TRIES; i++) {
        SgLabelRequest request = {.width = g_rand_double_range(random, 5, 90), .height = 12};
        request.anchor.x = g_rand_double_range(random, 0, 420);
        request.anchor.y = g_rand_double_range(random, 0, 340);
        request.anchor.radius = i % 4;
        request.max_distance = i % 3 * 10;
        if (!sg_label_placer_place(placer, request, &placed[count]))
            continue;
        g_assert_true(sg_box_contains(frame, placed[count]));
        for (size_t other = 0; other < count; other++)
            g_assert_false(sg_boxes_overlap(placed[count], placed[other]));
        count++;
    }
    g_assert_cmpuint(count, >, 80);
}

static void test_labels_keep_off_discs(void) {
    const SgDisc discs[] = {{200, 150, 5}, {260, 150, 55}};
    g_autoptr(SgLabelPlacer) placer = sg_label_placer_new(frame, discs, G_N_ELEMENTS(discs));
    SgBox place;
    g_assert_true(sg_label_placer_place(placer, (SgLabelRequest){discs[0], 50, 12, 0, 1}, &place));
    g_assert_cmpfloat(place.x + place.width, <=, 200);
    g_assert_false(
        sg_label_placer_place(placer, (SgLabelRequest){{260, 150, 0}, 20, 12, 0, 0.5}, &place));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/label-placer/labels-never-overlap", test_labels_never_overlap);
    g_test_add_func("/label-placer/labels-keep-off-discs", test_labels_keep_off_discs);
    return g_test_run();
}
