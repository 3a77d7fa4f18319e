#include "api/analysis/analysis.h"
#include "api/analysis/match_columns.h"
#include "export/gexf.h"
#include "export/table_printer.h"
#include "graph/store/h5.h"
#include "graph/store/writer.h"
#include "tests/support/capture.h"
#include "tests/support/folder_site.h"

static const char *const lines[] = {"Sale: sale", "sale: =sales", "depth: iron",
                                    "match_depth: nothing", NULL};

static SgAnalysis *small_analysis(const SgAnalysisOptions *options) {
    static const char *const files[][2] = {
        {"index.html", "<p>A sale of iron<p>More sales<p><a href=a.html>next</a>"},
        {"a.html", "<p>Steel"},
        {"orphan.html", "<p>Iron"},
    };
    const char *folder = g_get_user_data_dir();
    g_mkdir_with_parents(folder, 0700);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(folder, files[i][0], NULL);
        g_assert_true(g_file_set_contents(path, files[i][1], -1, NULL));
    }
    g_autofree char *store = g_build_filename(g_get_user_cache_dir(), "site.h5", NULL);
    return sg_analysis_new(store_of_folder(folder, store), options, NULL);
}

static void assert_csv(const SgTable *table, GStrv columns, const char *expected) {
    g_autoptr(SgTable) chosen =
        sg_table_select(table, (const char *const *)columns, NULL, table->row_count, NULL);
    Capture capture;
    sg_table_print(chosen, &(SgPrintOptions){.format = SG_FORMAT_CSV}, capture_begin(&capture));
    g_autofree char *text = capture_end(&capture);
    g_assert_cmpstr(text, ==, expected);
}

static void assert_stored(SgSite *site, const SgTable *matches) {
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "annotated.h5", NULL);
    g_autoptr(SgOutput) output = sg_output_open(path, NULL);
    g_assert_true(sg_store_write(site, matches, output, 0, NULL));
    SgH5 file = sg_h5_open(output->temporary_path, 0);
    size_t count;
    g_autofree int *pages = sg_h5_read(&file, "/matches/page", H5T_NATIVE_INT, &count);
    const int expected[] = {0, 0, 0, 0, 2};
    g_assert_cmpmem(pages, count * sizeof(int), expected, sizeof expected);
    g_assert_cmpint(H5Lexists(file.id, "/matches/text", H5P_DEFAULT), >, 0);
    sg_h5_close(&file);
}

static void test_columns(void) {
    g_autoptr(SgAnalysis) analysis = small_analysis(&(SgAnalysisOptions){0});
    g_autoptr(SgPatterns) patterns = sg_patterns_parse(lines, "p.txt", NULL);
    g_autoptr(SgMatches) matches = sg_matches_new(analysis->site, patterns, NULL, 2, NULL);
    g_auto(GStrv) names = sg_add_match_columns(analysis, matches);
    assert_csv(analysis->pages, names,
               "Sale,sale,match_match_depth,match_depth,matches,sample,marked\n"
               "2,1,1,0,\"[\"\"Sale\"\",\"\"sale\"\",\"\"depth\"\"]\",A sale of iron,true\n"
               "0,0,0,0,,,false\n"
               "0,0,1,0,\"[\"\"depth\"\"]\",Iron,true\n");
    g_autoptr(SgTable) summary = sg_matches_summary(matches);
    assert_csv(summary, NULL,
               "pattern,pages,segments\nSale,1,2\nsale,1,1\ndepth,2,2\nmatch_depth,0,0\n");

    g_autoptr(SgTable) nodes = sg_analysis_nodes(analysis, (const char *const *)names, NULL);
    Capture capture;
    sg_gexf_write(&analysis->site->info, analysis->view->graph, nodes, NULL, SG_GEXF_1_3, 0,
                  capture_begin(&capture));
    g_autofree char *gexf = capture_end(&capture);
    g_assert_nonnull(strstr(gexf, "id=\"sale\" title=\"Sale\""));
    g_assert_nonnull(strstr(gexf, "id=\"sale_2\""));

    g_autoptr(SgTable) rows = sg_matches_table(matches, false);
    assert_stored(analysis->site, rows);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/annotate/columns", test_columns);
    return g_test_run();
}
