#include "api/analysis/analysis.h"
#include "base/error.h"
#include "tests/support/folder_site.h"

static bool fail_without_links(SgAnalysis *analysis, GError **error) {
    return sg_fail(error, analysis->site->links->items ? "loaded" : "unloaded");
}

static void assert_step_finds_links(SgAnalysis *analysis, const char *state) {
    g_autoptr(GError) error = NULL;
    g_assert_false(sg_analysis_run_without_links(analysis, fail_without_links, &error));
    g_assert_cmpstr(error->message, ==, state);
}

static void test_unloaded_links_come_back(void) {
    g_mkdir_with_parents(g_get_user_cache_dir(), 0700);
    g_autofree char *store = g_build_filename(g_get_user_cache_dir(), "site.h5", NULL);
    SgSite *site = store_of_folder(SG_SOURCE_DIR "/datasets/demo-site", store);
    g_autoptr(SgAnalysis) analysis = sg_analysis_new(site, &(SgAnalysisOptions){0}, NULL);
    const SgLinks *links = sg_site_links(site, NULL);
    size_t size = links->count * sizeof(SgLink);
    g_autofree void *before = g_memdup2(links->items, size);
    assert_step_finds_links(analysis, "loaded");

    analysis->is_short_of_memory = true;
    assert_step_finds_links(analysis, "unloaded");
    g_assert_true(sg_analysis_require(analysis, (const char *[]){"community", "x", NULL}, NULL));
    g_assert_cmpmem(links->items, size, before, size);

    sg_site_close_store(site);
    assert_step_finds_links(analysis, "loaded");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/analysis/unloaded-links-come-back", test_unloaded_links_come_back);
    return g_test_run();
}
