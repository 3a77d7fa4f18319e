#include "crawl/engine/time_left.h"

#include <glib.h>

/* After a minute at ten URLs a second, each of which reveals `growth` others. */
static SgTimeEstimate after_a_minute(uint32_t waiting, double growth, uint32_t most_left) {
    SgTimeLeft left = {0};
    SgTimeEstimate estimate = {0};
    for (uint32_t done = 10; done <= 600; done += 10)
        estimate = sg_time_left_update(
            &left, done / 10.0, done, (uint32_t)(waiting + (1 - growth) * (600 - done)), most_left);
    return estimate;
}

static void test_estimates(void) {
    static const struct {
        double growth;
        uint32_t most_left;
        double seconds;
        bool is_lower_bound;
    } cases[] = {
        {0, UINT32_MAX, 300, false},
        {0.4, UINT32_MAX, 500, false},
        {3, UINT32_MAX, 300, true},
        {3, 200, 20, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SgTimeEstimate estimate = after_a_minute(3000, cases[i].growth, cases[i].most_left);
        g_assert_cmpfloat_with_epsilon(estimate.seconds, cases[i].seconds, 5);
        g_assert_cmpint(estimate.is_lower_bound, ==, cases[i].is_lower_bound);
    }
}

static void test_beginning(void) {
    SgTimeLeft left = {0};
    g_assert_cmpfloat(sg_time_left_update(&left, 0.1, 1, 50, UINT32_MAX).seconds, ==, 0);
    g_assert_cmpfloat(sg_time_left_update(&left, 0.5, 5, 90, UINT32_MAX).seconds, ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/time-left/follows-the-queue-and-its-growth", test_estimates);
    g_test_add_func("/time-left/is-unknown-at-first", test_beginning);
    return g_test_run();
}
