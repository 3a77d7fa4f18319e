#include "tests/support/graphs.h"
#include "tests/support/pictures.h"

static void test_first_page_stands_alone(void) {
    g_autoptr(SampleSite) site = sample_site(chain_graph(3));
    g_autoptr(GBytes) pdf = report_bytes(&site->report, SG_PICTURE_PDF);
    g_autofree char *text = output_on("pdftotext -raw -l 1 %s -", pdf);
    g_strdelimit(text, "\n", ' ');
    assert_contains(text, "example.test 3 pages · 2 links · 4 March 2031");
    assert_contains(text, "The crawl is complete.");
    assert_contains(text, "Diameter 2 ");
    assert_contains(text, "Average path length 1.33 ");
    assert_contains(text, "50% of pairs");
    assert_contains(text, "Average degree 0.667 ");
    assert_contains(text, "Density 0.333 ");
    g_assert_null(strstr(text, "partial"));
}

static void test_incomplete_crawl_is_said_on_every_page(void) {
    g_autoptr(SampleSite) site = sample_site(star_graph(40));
    site->info.incomplete = "it was interrupted";
    g_autoptr(GBytes) pdf = report_bytes(&site->report, SG_PICTURE_PDF);
    assert_words_are_clear(pdf);
    g_autofree char *text = output_on("pdftotext %s -", pdf);
    g_auto(GStrv) pages = g_strsplit(text, "\f", -1);
    g_auto(GStrv) round_tags = g_strsplit(pages[0], "partial", -1);
    g_assert_cmpuint(g_strv_length(round_tags), ==, 1 + 8);
    assert_contains(pages[0], "it was interrupted");
    assert_contains(text, "40 (partial)");
    for (char **page = pages; **page; page++)
        assert_contains(*page, "Incomplete crawl");
}

static void test_sampled_figures_are_not_called_exact(void) {
    g_autoptr(SampleSite) site = sample_site(chain_graph(3));
    const SgTable *figures = site->figures->summary;
    sg_table_find(figures, "sampled")->cells->integer = true;
    sg_table_find(figures, "diameter_is_lower_bound")->cells->integer = true;
    sg_table_find(figures, "average_path_length_error")->cells->real = 0.25;
    g_autoptr(GBytes) pdf = report_bytes(&site->report, SG_PICTURE_PDF);
    g_autofree char *text = output_on("pdftotext -raw %s -", pdf);
    g_strdelimit(text, "\n", ' ');
    assert_contains(text, "Diameter ≥ 2 ");
    assert_contains(text, "Average path length ≈ 1.33 ");
    assert_contains(text, "within 0.250 clicks");
    g_assert_null(strstr(text, "Exact"));
}

static void test_matches_are_listed_by_pattern(void) {
    g_autoptr(SampleSite) site = sample_site(chain_graph(3));
    g_autoptr(SgTable) patterns = sg_table_new(0);
    sg_table_add(patterns, "pattern", SG_TEXT);
    sg_table_add(patterns, "pages", SG_INTEGER);
    sg_table_append(patterns, (SgCell[]){{.text = "iron"}, {.integer = 1}});
    sg_table_append(patterns, (SgCell[]){{.text = "gold"}, {.integer = 0}});
    g_autoptr(SgTable) matches = sg_table_new(0);
    sg_table_add(matches, "pattern", SG_TEXT);
    sg_table_add(matches, "url", SG_TEXT);
    sg_table_add(matches, "text", SG_TEXT);
    for (int i = 0; i < 20; i++)
        sg_table_append(matches,
                        (SgCell[]){{.text = "iron"}, {.text = "/a"}, {.text = "Grey iron"}});
    site->report.patterns = patterns;
    site->report.matches = matches;
    g_autoptr(GBytes) pdf = report_bytes(&site->report, SG_PICTURE_PDF);
    assert_words_are_clear(pdf);
    g_autofree char *text = output_on("pdftotext -raw %s -", pdf);
    g_strdelimit(text, "\n", ' ');
    assert_contains(text, "20 passages on 1 page");
    assert_contains(text, "/a Grey iron … and 5 more No match gold");
}

static void test_has_bookmarks_and_links(void) {
    g_autoptr(SampleSite) site = sample_site(star_graph(12));
    sample_cells(site, "url")[1].text = "javascript:alert(1)";
    sample_cells(site, "url")[2].text = "/about/";
    g_autoptr(GBytes) pdf = report_bytes(&site->report, SG_PICTURE_PDF);
    g_autofree char *xml = output_on("pdftohtml -xml -i -stdout %s", pdf);
    assert_contains(xml, "<item page=\"1\">Summary</item>");
    assert_contains(xml, "\">Link matrix</item>");
    assert_contains(xml, "<a href=\"http://example.test/part3/3.html\">/part3/3.html</a>");
    g_autofree char *links = output_on("pdfinfo -url %s", pdf);
    assert_contains(links, "/part4/4.html");
    g_assert_null(strstr(links, "javascript"));
    g_assert_null(strstr(links, "/about/"));
}

static void test_hostile_texts_give_a_valid_file(void) {
    g_autofree char *endless = g_strnfill(200000, 'W');
    g_autofree char *endless_url = g_strconcat("http://example.test/", endless + 197000, NULL);
    char *texts[] = {"A&B<b>\x0B\xEF\xBF\xBF %s%n", "((\\ ')", endless, "", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(SampleSite) site = sample_site(star_graph(8));
        site->info.name = site->info.incomplete = site->info.settings = texts[i];
        for (size_t node = 0; node < 8; node += 2)
            sample_cells(site, "title")[node].text = sample_cells(site, "section")[node].text =
                texts[i];
        sample_cells(site, "url")[0].text = "http://example.test/it's(a\\ż";
        sample_cells(site, "url")[1].text = site->info.start_url = endless_url;
        g_autoptr(GBytes) pdf = report_bytes(&site->report, SG_PICTURE_PDF);
        assert_words_are_clear(pdf);
        g_autofree char *links = output_on("pdfinfo -url %s", pdf);
        assert_contains(links, "http://example.test/it%27s%28a%5C%C5%BC");
    }
}

static void test_degenerate_sites_have_no_nan(void) {
    for (uint32_t count = 0; count < 4; count++) {
        g_autoptr(SampleSite) site = sample_site(graph_of(count, ""));
        g_autoptr(GBytes) pdf = report_bytes(&site->report, SG_PICTURE_PDF);
        assert_words_are_clear(pdf);
        g_autofree char *text = output_on("pdftotext %s -", pdf);
        assert_contains(text, "n/a");
        g_assert_false(g_regex_match_simple("\\b(nan|inf)\\b", text, G_REGEX_CASELESS, 0));
    }
}

static void test_long_chain_keeps_its_charts_readable(void) {
    g_autoptr(SampleSite) site = sample_site(chain_graph(790));
    g_autoptr(GBytes) pdf = report_bytes(&site->report, SG_PICTURE_PDF);
    assert_words_are_clear(pdf);
}

static void test_paper_sizes(void) {
    g_autoptr(SampleSite) site = sample_site(chain_graph(3));
    g_autoptr(GBytes) pdf = report_bytes(&site->report, SG_PICTURE_PDF);
    g_autofree char *info = output_on("pdfinfo %s", pdf);
    assert_contains(info, "(A4)");
    site->report.paper = SG_PAPER_LETTER;
    g_autoptr(GBytes) png = report_bytes(&site->report, SG_PICTURE_PNG);
    g_autoptr(cairo_surface_t) image = decode_png(png);
    g_assert_cmpint(cairo_image_surface_get_width(image), ==, 1700);
    g_assert_cmpint(cairo_image_surface_get_height(image), ==, 2200);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/report/first-page-stands-alone", test_first_page_stands_alone);
    g_test_add_func("/report/incomplete-crawl-is-said-on-every-page",
                    test_incomplete_crawl_is_said_on_every_page);
    g_test_add_func("/report/has-bookmarks-and-links", test_has_bookmarks_and_links);
    g_test_add_func("/report/hostile-texts-give-a-valid-file",
                    test_hostile_texts_give_a_valid_file);
    g_test_add_func("/report/degenerate-sites-have-no-nan", test_degenerate_sites_have_no_nan);
    g_test_add_func("/report/long-chain-keeps-its-charts-readable",
                    test_long_chain_keeps_its_charts_readable);
    g_test_add_func("/report/paper-sizes", test_paper_sizes);
    g_test_add_func("/report/sampled-figures-are-not-called-exact",
                    test_sampled_figures_are_not_called_exact);
    g_test_add_func("/report/matches-are-listed-by-pattern", test_matches_are_listed_by_pattern);
    return g_test_run();
}
