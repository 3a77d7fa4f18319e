#include "api/outputs/outputs.h"
#include "graph/site_builder.h"
#include "graph/store/writer.h"

#include <glib/gstdio.h>

enum { PAGES = 600 }; /* All linked, they fill several chunks of a store and blocks of an export. */

static unsigned threads_started;

/* Stands in for GLib's, to count. */
GThread *g_thread_new(const char *name, GThreadFunc function, void *data) {
    g_atomic_int_inc(&threads_started);
    return g_thread_try_new(name, function, data, NULL);
}

static void assert_threads_started(bool expected) {
    g_assert_cmpint(threads_started > 0, ==, expected);
    threads_started = 0;
}

static SgSite *dense_site(void) {
    g_autoptr(SgSiteBuilder) builder = sg_site_builder_new();
    for (uint32_t source = 0; source < PAGES; source++) {
        g_autofree char *url = g_strdup_printf("/%u", source);
        sg_site_builder_record(builder, sg_site_builder_url(builder, url))->kind = SG_URL_PAGE;
        for (uint32_t target = 0; target < PAGES; target++)
            *sg_site_builder_add_link(builder, 1) = (SgLink){source, target};
    }
    SgSite *site = sg_site_builder_finish(builder, &(uint32_t){0}, 1, true);
    site->info.name = g_strdup("dense");
    site->info.time = g_strdup("2030-01-01T00:00:00Z");
    site->info.settings = g_strdup("");
    return site;
}

static void test_a_store_and_its_export_heed_the_threads(void) {
    g_autoptr(SgSite) site = dense_site();
    g_autofree char *store = NULL;
    g_close(g_file_open_tmp("dense-XXXXXX.h5", &store, NULL), NULL);
    threads_started = 0;
    for (unsigned threads = 1; threads <= 2; threads++) {
        g_assert_true(sg_store_save(site, store, threads, NULL));
        assert_threads_started(threads > 1);
        g_autoptr(SgAnalysis) analysis =
            sg_analysis_open(store, &(SgAnalysisOptions){.threads = threads}, NULL);
        g_assert_nonnull(sg_site_links(analysis->site, NULL));
        assert_threads_started(threads > 1);
        FILE *stream = tmpfile();
        g_assert_true(sg_write_export(analysis, &(SgOutputOptions){0}, "a.net", stream, NULL));
        g_assert_cmpint(fclose(stream), ==, 0);
        assert_threads_started(threads > 1);
    }
    g_unlink(store);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/export-file/threads", test_a_store_and_its_export_heed_the_threads);
    return g_test_run();
}
