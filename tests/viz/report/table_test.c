#include "tests/support/pictures.h"
#include "viz/report/table.h"

static GBytes *listed(const SgTable *table, size_t most_rows) {
    Capture capture;
    FILE *stream = capture_begin(&capture);
    g_autoptr(SgCanvas) canvas =
        sg_canvas_new(&(SgCanvasOptions){SG_PICTURE_PDF, 400, 300, .zoom = 1}, stream, NULL);
    SgFlow flow = sg_flow_begin(canvas, &(SgSiteInfo){.name = "site"});
    sg_flow_table(&flow, NULL, table, (SgReportColumn[]){{"name", "Heading", .lines = 3}, {0}},
                  most_rows);
    g_assert_true(sg_canvas_finish(canvas, NULL));
    return captured_bytes(&capture);
}

static void test_breaks_across_pages(void) {
    g_autoptr(SgTable) table = sg_table_new(0);
    sg_table_add(table, "name", SG_TEXT);
    for (size_t row = 0; row < 45; row++) {
        g_autofree char *filler = g_strnfill(row * row % 300, 'x');
        g_autofree char *name = g_strdup_printf("row%zu. %s", row, filler);
        sg_table_append(table, (SgCell[]){{.text = name}});
    }
    g_autoptr(GBytes) pdf = listed(table, 40);
    assert_words_are_clear(pdf);
    g_autofree char *text = output_on("pdftotext %s -", pdf);
    for (int row = 0; row < 45; row++) {
        g_autofree char *name = g_strdup_printf("row%d.", row);
        g_assert_true((strstr(text, name) != NULL) == (row < 40));
    }
    assert_contains(text, "and 5 more");
    g_auto(GStrv) pages = g_strsplit(text, "\f", -1);
    g_assert_cmpuint(g_strv_length(pages), >, 4);
    for (char **page = pages; *page; page++)
        if (strstr(*page, "row"))
            assert_contains(*page, "Heading");
}

static void test_a_short_table_stays_with_its_heading(void) {
    g_autoptr(SgTable) table = sg_table_new(0);
    sg_table_add(table, "name", SG_TEXT);
    for (int row = 0; row < 3; row++)
        sg_table_append(table, (SgCell[]){{.text = "first\n• /"}});
    Capture capture;
    g_autoptr(SgCanvas) canvas = sg_canvas_new(
        &(SgCanvasOptions){SG_PICTURE_PDF, 400, 300, .zoom = 1}, capture_begin(&capture), NULL);
    SgFlow flow = sg_flow_begin(canvas, &(SgSiteInfo){.name = "site"});
    flow.y += sg_flow_space_left(&flow) - 110;
    sg_flow_table(&flow, &(SgHeading){"Group", "Why", "3 cases", SG_COLOR_ERROR}, table,
                  (SgReportColumn[]){{"name", .show = SG_SHOW_LINES}, {0}}, 3);
    g_assert_true(sg_canvas_finish(canvas, NULL));
    g_autoptr(GBytes) pdf = captured_bytes(&capture);
    g_autofree char *text = output_on("pdftotext -f 2 -l 2 %s -", pdf);
    assert_contains(text, "Group");
    assert_contains(text, "first\n• / (home page)");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/listing/breaks-across-pages", test_breaks_across_pages);
    g_test_add_func("/listing/stays-with-its-heading", test_a_short_table_stays_with_its_heading);
    return g_test_run();
}
