#include "tests/support/graphs.h"
#include "tests/support/pictures.h"
#include "viz/map/picture.h"

static const char *const layouts[] = {"backbone", "radial", "sections"};

static SampleSite *random_site(uint32_t node_count, uint32_t edge_count) {
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    return sample_site(random_graph(random, node_count, edge_count));
}

static char *text_of(const SgMap *map) {
    g_autoptr(GBytes) pdf = map_bytes(map, SG_PICTURE_PDF, 0, 0);
    assert_words_are_clear(pdf);
    return output_on("pdftotext %s -", pdf);
}

static void test_says_what_it_shows(void) {
    g_autoptr(SampleSite) site = sample_site(chain_graph(31));
    site->info.incomplete = "the limit of 31 pages was reached";
    sg_table_add(site->nodes, "marked", SG_BOOLEAN)[3].integer = true;
    g_autofree char *text = text_of(&site->map);
    assert_contains(text, "31 pages · 30 links · 4 March 2031");
    assert_contains(text, "Incomplete crawl: the limit of 31 pages was reached");
    assert_contains(text, "(10 of 30)");
    assert_contains(text, "part4");
    assert_contains(text, "Page 30");
    assert_contains(text, "Ringed pages");
    g_assert_null(strstr(text, "| Example"));
}

static void test_no_label_overlaps_another(void) {
    for (uint32_t count = 1; count < 1000; count *= 9)
        for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
            g_autoptr(SampleSite) site = random_site(count, 3 * count);
            site->map.layout = layouts[i];
            g_autofree char *text = text_of(&site->map);
            assert_contains(text, "Page 0");
        }
}

static void test_same_bytes_for_any_thread_count(void) {
    g_autoptr(SampleSite) site = random_site(3000, 9000);
    for (SgPictureFormat format = SG_PICTURE_PNG; format <= SG_PICTURE_PDF; format++) {
        site->map.threads = 1;
        g_autoptr(GBytes) alone = map_bytes(&site->map, format, 600, 0);
        site->map.threads = 5;
        g_autoptr(GBytes) together = map_bytes(&site->map, format, 600, 0);
        g_assert_true(g_bytes_equal(alone, together));
    }
}

static void test_png_has_the_size_and_the_colors(void) {
    g_autoptr(SampleSite) site = sample_site(graph_of(1, ""));
    g_autoptr(GBytes) png = map_bytes(&site->map, SG_PICTURE_PNG, 501, 777);
    g_autoptr(cairo_surface_t) image = decode_png(png);
    g_assert_cmpint(cairo_image_surface_get_width(image), ==, 501);
    g_assert_cmpint(cairo_image_surface_get_height(image), ==, 777);
    g_assert_cmphex(pixel_at(image, 500, 776), ==, SG_COLOR_WHITE);
    int page_pixels = 0;
    for (int y = 300; y < 500; y++)
        page_pixels += pixel_at(image, 250, y) == sg_category_color(0);
    g_assert_cmpint(page_pixels, >, 8);
}

static void test_svg_is_well_formed(void) {
    g_autoptr(SampleSite) site = random_site(100, 3000);
    sample_cells(site, "title")[0].text = "A&B<\x0B]]>";
    g_autoptr(GBytes) svg = map_bytes(&site->map, SG_PICTURE_SVG, 0, 0);
    g_autofree char *root = output_on("xmllint --huge --xpath 'name(/*)' %s", svg);
    g_assert_cmpstr(g_strchomp(root), ==, "svg");
}

static void test_impossible_sizes_are_refused(void) {
    static const int sizes[][2] = {{-5, 0}, {10, 10}, {40000, 0}, {5000, 200}};
    g_autoptr(SampleSite) site = sample_site(chain_graph(2));
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(
            sg_map_write(&site->map, SG_PICTURE_PNG, sizes[i][0], sizes[i][1], NULL, &error));
        assert_contains(error->message, "cannot draw a map of");
    }
}

static void test_extreme_shapes_keep_their_words_clear(void) {
    static const int sizes[][2] = {{2000, 500}, {500, 2000}};
    g_autoptr(SampleSite) site = random_site(60, 100);
    site->map.style.color_by = "title";
    sg_table_add(site->nodes, "marked", SG_BOOLEAN);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(GBytes) pdf = map_bytes(&site->map, SG_PICTURE_PDF, sizes[i][0], sizes[i][1]);
        assert_words_are_clear(pdf);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/map/says-what-it-shows", test_says_what_it_shows);
    g_test_add_func("/map/no-label-overlaps-another", test_no_label_overlaps_another);
    g_test_add_func("/map/same-bytes-for-any-thread-count", test_same_bytes_for_any_thread_count);
    g_test_add_func("/map/png-has-the-size-and-the-colors", test_png_has_the_size_and_the_colors);
    g_test_add_func("/map/svg-is-well-formed", test_svg_is_well_formed);
    g_test_add_func("/map/impossible-sizes-are-refused", test_impossible_sizes_are_refused);
    g_test_add_func("/map/extreme-shapes-keep-their-words-clear",
                    test_extreme_shapes_keep_their_words_clear);
    return g_test_run();
}
