#include "viz/palette.h"

#include <glib.h>
#include <math.h>

typedef double Matrix[3][3];

static void multiply(const Matrix matrix, double vector[3]) {
    double in[3] = {vector[0], vector[1], vector[2]};
    for (int row = 0; row < 3; row++)
        vector[row] = matrix[row][0] * in[0] + matrix[row][1] * in[1] + matrix[row][2] * in[2];
}

/* Normal sight, then protanopia, deuteranopia and tritanopia on linear RGB (Machado et al. 2009).
 */
static const Matrix sights[] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
    {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
    {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
};

static void to_cielab(SgColor color, const Matrix sight, double lab[3]) {
    static const Matrix to_xyz_over_white = {
        {0.434, 0.376, 0.190}, {0.213, 0.715, 0.072}, {0.018, 0.109, 0.873}};
    for (unsigned channel = 0; channel < 3; channel++)
        lab[channel] = pow(sg_color_channel(color, channel) / 255.0, 2.2);
    multiply(sight, lab);
    multiply(to_xyz_over_white, lab);
    for (unsigned channel = 0; channel < 3; channel++)
        lab[channel] = cbrt(MAX(lab[channel], 0));
    multiply((const Matrix){{0, 116, 0}, {500, -500, 0}, {0, 200, -200}}, lab);
}

/* The first `count` colours, from each other and from grey. */
static void assert_colors_differ(uint32_t count, const Matrix sight, double min_distance) {
    for (uint32_t i = 0; i <= count; i++)
        for (uint32_t j = 0; j < i; j++) {
            double a[3];
            double b[3];
            to_cielab(i < count ? sg_category_color(i) : SG_COLOR_NEUTRAL, sight, a);
            to_cielab(sg_category_color(j), sight, b);
            g_assert_cmpfloat(hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]), >, min_distance);
        }
}

static void test_categories_differ_to_every_eye(void) {
    for (size_t sight = 0; sight < G_N_ELEMENTS(sights); sight++)
        assert_colors_differ(SG_MAIN_COLORS, sights[sight], 12);
}

static void test_all_colors_differ_in_normal_sight(void) {
    assert_colors_differ(SG_PALETTE_SIZE, sights[0], 18);
}

static void test_ramp_darkens_to_every_eye(void) {
    for (size_t sight = 0; sight < G_N_ELEMENTS(sights); sight++) {
        double lightness = INFINITY;
        for (int step = 0; step <= 10; step++) {
            double lab[3];
            to_cielab(sg_ramp_color(step / 10.0), sights[sight], lab);
            g_assert_cmpfloat(lab[0], <, lightness);
            lightness = lab[0];
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/palette/categories-differ-to-every-eye", test_categories_differ_to_every_eye);
    g_test_add_func("/palette/ramp-darkens-to-every-eye", test_ramp_darkens_to_every_eye);
    g_test_add_func("/palette/all-colors-differ-in-normal-sight",
                    test_all_colors_differ_in_normal_sight);
    return g_test_run();
}
