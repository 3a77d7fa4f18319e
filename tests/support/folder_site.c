#include "tests/support/folder_site.h"

#include "api/collect/crawling.h"
#include "graph/store/reader.h"
#include "graph/store/writer.h"

SgSite *store_of_folder(const char *folder, const char *store) {
    SgCrawlOptions options = sg_crawl_defaults;
    options.sources = (char *[]){(char *)folder, NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(SgSite) site = sg_crawl_for_store(&options, store, &(SgCrawlObserver){0}, &error);
    g_assert_no_error(error);
    g_assert_true(sg_store_save(site, store, 0, NULL));
    sg_crawl_clean_up(store);
    return sg_store_open(store, 0, NULL);
}
