#include "tests/support/graphs.h"
#include "tests/support/pictures.h"

static SgStyle *colored_by(const SampleSite *site, const char *column) {
    return sg_style_new(site->nodes, &(SgStyleOptions){.color_by = column}, NULL);
}

static void test_largest_categories_get_the_colors(void) {
    g_autoptr(SampleSite) site = sample_site(chain_graph(20));
    SgCell *titles = sample_cells(site, "title");
    titles[17].text = titles[18].text = titles[19].text = "common";
    g_autoptr(SgStyle) style = colored_by(site, "title");
    g_assert_cmpstr(style->swatches[0].name, ==, "common");
    g_assert_cmpuint(style->swatches[0].count, ==, 3);
    g_assert_cmphex(style->colors[19], ==, sg_category_color(0));
    g_assert_cmphex(style->colors[0], ==, sg_category_color(1));
    g_assert_cmpuint(style->swatch_count, ==, 18);
    for (uint32_t i = 0; i < style->swatch_count; i++)
        for (uint32_t j = 0; j < i; j++)
            g_assert_cmphex(style->swatches[i].color, !=, style->swatches[j].color);
}

/* 81 sections of four by four pages each, like the squares of a chessboard. */
static void test_neighbouring_sections_differ(void) {
    enum { SIDE = 36, SECTION_SIDE = 4 };
    g_autoptr(SampleSite) site = sample_site(graph_of(SIDE * SIDE, ""));
    for (int node = 0; node < SIDE * SIDE; node++) {
        int x = node % SIDE, y = node / SIDE;
        g_autofree char *name = g_strdup_printf("%d,%d", x / SECTION_SIDE, y / SECTION_SIDE);
        sample_cells(site, "section")[node].text = sg_table_keep(site->nodes, name);
        sample_cells(site, "x")[node].real = x;
        sample_cells(site, "y")[node].real = y;
    }
    g_autoptr(SgStyle) style = colored_by(site, "section");
    for (int node = 0; node < SIDE * SIDE; node++) {
        g_assert_cmphex(style->colors[node], !=, SG_COLOR_NEUTRAL);
        if (node % SIDE >= SECTION_SIDE)
            g_assert_cmphex(style->colors[node], !=, style->colors[node - SECTION_SIDE]);
        if (node / SIDE >= SECTION_SIDE)
            g_assert_cmphex(style->colors[node], !=, style->colors[node - SECTION_SIDE * SIDE]);
    }
}

static void test_few_whole_numbers_get_a_swatch_each(void) {
    g_autoptr(SampleSite) site = sample_site(graph_of(5, "0>1 0>2 2>3"));
    g_autoptr(SgStyle) style = colored_by(site, "depth");
    g_assert_cmpuint(style->swatch_count, ==, 4);
    g_assert_cmpuint(style->swatches[1].count, ==, 2);
    g_assert_cmpstr(style->swatches[3].name, ==, "none");
    g_assert_cmphex(style->colors[3], ==, sg_ramp_color(1));
    g_assert_cmphex(style->colors[4], ==, SG_COLOR_NEUTRAL);
}

static void test_middle_of_the_legend_is_the_middle_of_the_ramp(void) {
    g_autoptr(SampleSite) site = sample_site(chain_graph(41));
    SgCell *values = sg_table_add(site->nodes, "skewed", SG_REAL);
    for (int i = 0; i <= 40; i++)
        values[i].real = pow(10, i / 10.0);
    g_autoptr(SgStyle) style = colored_by(site, "skewed");
    g_assert_cmpuint(style->swatch_count, ==, 0);
    g_assert_cmpfloat(style->middle, <, style->high / 5);
    for (int i = 0; i <= 40; i++)
        g_assert_true(
            (values[i].real < style->middle) ==
            (sg_color_channel(style->colors[i], 1) > sg_color_channel(sg_ramp_color(0.5), 1)));
}

static void test_sizes_span_their_range(void) {
    g_autoptr(SampleSite) site = sample_site(star_graph(500));
    g_assert_true(sg_style_nodes(site->nodes, &(SgStyleOptions){0}, NULL));
    g_assert_cmpfloat(sample_cells(site, "size")[0].real, ==, 40);
    g_assert_cmpfloat_with_epsilon(sample_cells(site, "size")[1].real, 4.5, 0.5);

    sg_table_add(site->nodes, "nulls", SG_REAL);
    g_assert_true(sg_style_nodes(site->nodes, &(SgStyleOptions){"nulls", "nulls"}, NULL));
    g_assert_cmpfloat(sample_cells(site, "size")[0].real, ==, 4);
    g_assert_cmpint(sample_cells(site, "color")[0].integer, ==, SG_COLOR_NEUTRAL);
}

static void test_wrong_columns_are_named(void) {
    g_autoptr(SampleSite) site = sample_site(chain_graph(2));
    g_autoptr(GError) error = NULL;
    g_assert_false(sg_style_nodes(site->nodes, &(SgStyleOptions){.color_by = "dept"}, &error));
    assert_contains(error->message, "depth");
    g_clear_error(&error);
    g_assert_false(sg_style_nodes(site->nodes, &(SgStyleOptions){.size_by = "title"}, &error));
    assert_contains(error->message, "'title', which is text");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/style/largest-categories-get-the-colors",
                    test_largest_categories_get_the_colors);
    g_test_add_func("/style/few-whole-numbers-get-a-swatch-each",
                    test_few_whole_numbers_get_a_swatch_each);
    g_test_add_func("/style/middle-of-the-legend-is-the-middle-of-the-ramp",
                    test_middle_of_the_legend_is_the_middle_of_the_ramp);
    g_test_add_func("/style/sizes-span-their-range", test_sizes_span_their_range);
    g_test_add_func("/style/wrong-columns-are-named", test_wrong_columns_are_named);
    g_test_add_func("/style/neighbouring-sections-differ", test_neighbouring_sections_differ);
    return g_test_run();
}
