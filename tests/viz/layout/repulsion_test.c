#include "viz/layout/repulsion.h"

enum { COUNT = 1500 };

#define SOFTENING 1e-4F

static SgVec exact_force(const SgVec *points, const float *charges, uint32_t v) {
    SgVec force = {0, 0};
    for (uint32_t other = 0; other < COUNT; other++) {
        SgVec away = sg_vec_subtract(points[v], points[other]);
        float push = charges[other] / (sg_vec_length_squared(away) + SOFTENING * SOFTENING);
        force = sg_vec_add(force, sg_vec_scale(away, push));
    }
    return force;
}

/* The points crowd towards the origin, where the first `coincident` of them lie. */
static void test_near_the_exact_sum(const void *coincident) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    SgVec points[COUNT];
    float charges[COUNT];
    for (uint32_t v = 0; v < COUNT; v++) {
        double radius = v < GPOINTER_TO_UINT(coincident) ? 0 : pow(g_rand_double(random), 2);
        points[v] = sg_vec_polar(radius, g_rand_double_range(random, 0, 2 * G_PI));
        charges[v] = (float)g_rand_int_range(random, 1, 5);
    }
    g_autoptr(SgQuadtree) tree = sg_quadtree_new(COUNT);
    sg_quadtree_build(tree, points, charges);
    SgNodeForce loads[COUNT];
    sg_compute_repulsion(tree, SOFTENING, 2, loads);
    double error = 0;
    for (uint32_t v = 0; v < COUNT; v++) {
        SgVec exact = exact_force(points, charges, v);
        error += sg_vec_distance(loads[v].force, exact) / sg_vec_length(exact) / COUNT;
    }
    g_assert_cmpfloat(error, <, 0.03);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/repulsion/distinct", GUINT_TO_POINTER(0), test_near_the_exact_sum);
    g_test_add_data_func("/repulsion/coincident", GUINT_TO_POINTER(100), test_near_the_exact_sum);
    return g_test_run();
}
