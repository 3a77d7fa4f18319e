#include "api/analysis/analysis.h"
#include "tests/support/folder_site.h"

static bool unloads_links(SgAnalysis *analysis) {
    sg_analysis_suspend_links(analysis);
    bool is_unloaded = !analysis->site->links->items;
    g_assert_true(sg_analysis_resume_links(analysis, true, NULL));
    return is_unloaded;
}

static void test_unloaded_links_come_back(void) {
    g_mkdir_with_parents(g_get_user_cache_dir(), 0700);
    g_autofree char *store = g_build_filename(g_get_user_cache_dir(), "site.h5", NULL);
    SgSite *site = store_of_folder(SG_SOURCE_DIR "/datasets/demo-site", store);
    g_autoptr(SgAnalysis) analysis = sg_analysis_new(site, &(SgAnalysisOptions){0}, NULL);
    const SgLinks *links = sg_site_links(site, NULL);
    size_t size = links->count * sizeof(SgLink);
    g_autofree void *before = g_memdup2(links->items, size);
    g_assert_false(unloads_links(analysis));

    analysis->is_short_of_memory = true;
    g_assert_true(unloads_links(analysis));
    g_assert_true(sg_analysis_require(analysis, (const char *[]){"community", "x", NULL}, NULL));
    g_assert_cmpmem(links->items, size, before, size);

    sg_site_close_store(site);
    g_assert_false(unloads_links(analysis));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/analysis/unloaded-links-come-back", test_unloaded_links_come_back);
    return g_test_run();
}
