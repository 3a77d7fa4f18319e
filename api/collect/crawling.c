#include "api/collect/crawling.h"

#include "base/error.h"
#include "base/option_names.h"
#include "crawl/record/journal.h"
#include "graph/store/writer.h"
#include "search/index/index.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

char *sg_partial_store_path(const char *store) {
    size_t stem = strlen(store) - (g_str_has_suffix(store, ".h5") ? strlen(".h5") : 0);
    return g_strdup_printf("%.*s.partial.h5", (int)stem, store);
}

/* Checked before the crawl, which may take hours. */
static bool can_write(const char *path, GError **error) {
    g_autoptr(SgOutput) output = sg_output_open(path, error);
    return output;
}

/* A fetch that fails for lack of a file descriptor would be recorded as a broken page. */
static bool has_enough_descriptors(const SgCrawlOptions *options, GError **error) {
    enum { OTHER_DESCRIPTORS = 24 };
    unsigned needed = options->concurrency + OTHER_DESCRIPTORS;
    struct rlimit limit;
    return getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed ||
           sg_fail(error,
                   "the crawl needs %u open files, and the limit is %u; raise it with "
                   "'ulimit -n', or lower `concurrency`",
                   needed, (unsigned)limit.rlim_cur);
}

SgSite *sg_crawl_or_save_partial(const SgCrawlOptions *options, const char *store,
                                 const SgCrawlObserver *observer, SgCrawlEnd *end, GError **error) {
    if (options->resume && options->restart) {
        sg_fail_usage(error, "choose either `resume` or `restart`");
        return NULL;
    }
    if (!has_enough_descriptors(options, error) || !can_write(store, error))
        return NULL;
    g_autofree char *journal = sg_journal_path(store);
    SgCrawlOptions replacing = *options;
    replacing.replaced_store = store;
    g_autoptr(SgSite) site = sg_crawl(&replacing, journal, observer, end, error);
    g_autofree char *partial = sg_partial_store_path(store);
    if (site && *end != SG_CRAWL_FINISHED && !sg_store_save(site, partial, options->threads, error))
        return NULL;
    return g_steal_pointer(&site);
}

bool sg_crawl_check_end(const SgSite *site, SgCrawlEnd end, GError **error) {
    if (end == SG_CRAWL_FINISHED)
        return true;
    g_autofree char *cause = sg_flags_as_options(site->info.incomplete);
    return sg_fail_as(
        error, end == SG_CRAWL_INTERRUPTED ? SG_ERROR_INTERRUPTED : SG_ERROR_SITE_UNAVAILABLE, "%s",
        cause);
}

SgSite *sg_crawl_for_store(const SgCrawlOptions *options, const char *store,
                           const SgCrawlObserver *observer, GError **error) {
    SgCrawlEnd end = SG_CRAWL_FINISHED;
    g_autoptr(SgSite) site = sg_crawl_or_save_partial(options, store, observer, &end, error);
    g_autoptr(GError) cause = NULL;
    if (!site || sg_crawl_check_end(site, end, &cause))
        return g_steal_pointer(&site);
    g_autofree char *partial = sg_partial_store_path(store);
    sg_fail_as(error, (SgErrorCode)cause->code,
               "%s; the %u pages so far are in %s; add `resume` to continue", cause->message,
               sg_site_page_count(site), partial);
    return NULL;
}

void sg_crawl_clean_up(const char *store) {
    g_autofree char *journal = sg_journal_path(store);
    g_autofree char *partial = sg_partial_store_path(store);
    g_autofree char *partial_index = g_strconcat(partial, SG_INDEX_SUFFIX, NULL);
    unlink(partial_index);
    unlink(partial);
    unlink(journal);
}

bool sg_crawl_save(SgSite *site, const char *store, unsigned threads, GError **error) {
    if (!sg_store_save(site, store, threads, error))
        return false;
    sg_crawl_clean_up(store);
    return true;
}
