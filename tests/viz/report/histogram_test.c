#include "viz/report/histogram.h"

static void assert_bars(const int64_t *values, size_t count, SgBins bins, const char *expected) {
    g_autoptr(SgTable) table = sg_table_new(count);
    SgCell *cells = sg_table_add(table, "value", SG_INTEGER);
    for (size_t i = 0; i < count; i++)
        cells[i].integer = values[i];
    SgHistogram histogram = sg_histogram(sg_table_at(table, 0), NULL, count, bins);
    g_autoptr(GString) bars = g_string_new("");
    for (unsigned i = 0; i < histogram.bar_count; i++)
        g_string_append_printf(bars, "%s:%.0f ", histogram.bars[i].label.text,
                               histogram.bars[i].count);
    g_assert_cmpstr(g_strchomp(bars->str), ==, expected);
}

static void test_even_bins(void) {
    assert_bars(NULL, 0, SG_BINS_LINEAR, "");
    assert_bars((int64_t[]){SG_NULL_INTEGER}, 1, SG_BINS_LINEAR, "none:1");
    assert_bars((int64_t[]){3, 1, 3, SG_NULL_INTEGER}, 4, SG_BINS_LINEAR, "1:1 2:0 3:2 none:1");
    assert_bars((int64_t[]){1, 4, 5, 19}, 4, SG_BINS_LINEAR, "1–4:2 5–9:1 10–14:0 15–19:1");
}

static void test_each_depth_has_a_bar(void) {
    assert_bars((int64_t[]){0, 14}, 2, SG_BINS_SINGLE,
                "0:1 1:0 2:0 3:0 4:0 5:0 6:0 7:0 8:0 9:0 10:0 11:0 12:0 13:0 14:1");
    assert_bars((int64_t[]){0, 15, 20, 790}, 4, SG_BINS_SINGLE,
                "0:1 1:0 2:0 3:0 4:0 5:0 6:0 7:0 8:0 9:0 10:0 11:0 12:0 13:0 14:0 15–19:1 20–49:1 "
                "50–99:0 100+:1");
}

static void test_growing_bins(void) {
    assert_bars((int64_t[]){0, 4, 5, 19}, 4, SG_BINS_LOGARITHMIC, "0:1 1:0 2–4:1 5–9:1 10–19:1");
    assert_bars((int64_t[]){99, 100, 90000}, 3, SG_BINS_LOGARITHMIC,
                "0:0 1:0 2–4:0 5–9:0 10–19:0 20–49:0 50–99:1 100+:2");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/histogram/even-bins", test_even_bins);
    g_test_add_func("/histogram/growing-bins", test_growing_bins);
    g_test_add_func("/histogram/each-depth-has-a-bar", test_each_depth_has_a_bar);
    return g_test_run();
}
