/* Searches of a site, and the results of a discovery. */
#include "api/collect/discovery_results.h"
#include "api/search/text_options.h"
#include "app/web/results/results.h"
#include "base/error.h"
#include "graph/settings.h"
#include "search/index/index.h"

#include <unistd.h>

/* An index behind a symbolic link lies outside the served folder. */
static bool may_use_index(const SgOpenStore *opened) {
    g_autofree char *path = g_strconcat(opened->path, SG_INDEX_SUFFIX, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && access(folder, W_OK) == 0;
}

/* Once, so that two searches do not both build it. A search works without it, and says so. */
static void build_index(SgOpenStore *opened) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&opened->index_lock);
    SgSite *site = opened->analysis->site;
    if (opened->is_indexed || !may_use_index(opened) || !sg_require_text(site, NULL))
        return;
    opened->mentions = sg_entity_mentions_collect(site, NULL, 0, 0, NULL);
    sg_index_free(sg_index_open(site, opened->path, opened->languages, 0, NULL));
    opened->is_indexed = true;
}

static SgTable *prepare_index(const SgResultTask *task, GError **error) {
    build_index(task->opened);
    return sg_require_text(task->opened->analysis->site, error) ? sg_table_new(0) : NULL;
}

static bool search(const SgResultTask *task, SgResult *result, GError **error) {
    SgOpenStore *opened = task->opened;
    const SgWebRequest *request = task->request;
    char *entities[] = {(char *)sg_web_request_text(request, "find"), NULL};
    SgSearchOptions options = {.entities = entities,
                               .store = opened->path,
                               .no_index = !may_use_index(opened),
                               .languages = opened->languages,
                               .marked = true,
                               .defers_snippets = !sg_web_request_text(request, "whole")};
    const char *query = sg_web_request_text(request, "query");
    if (!sg_web_request_count(request, "min-backlinks", &options.min_backlinks, error))
        return false;
    build_index(opened);
    options.mentions = opened->mentions;
    result->search = sg_search(opened->analysis, query ? query : "", &options, error);
    return result->search;
}

static SgTable *discovery(const SgResultTask *task, GError **error) {
    SgSite *site = task->opened->analysis->site;
    g_auto(SgSettings) settings = sg_settings_parse(site->info.settings);
    if (!settings.values[SG_SETTING_QUERY]) {
        sg_fail(error, "this site was not crawled for a topic");
        return NULL;
    }
    SgCrawlOptions options = sg_crawl_defaults;
    options.focus.query = settings.values[SG_SETTING_QUERY][0];
    options.focus.synonyms = settings.values[SG_SETTING_SYNONYMS];
    options.focus.places = settings.values[SG_SETTING_PLACE];
    options.now = g_get_real_time() / G_USEC_PER_SEC;
    return sg_discovery_results(site, &options, true, error);
}

/* With only its usual columns, a search adds nothing to the analysis. */
const SgResultKind sg_search_results[] = {
    {"index", "Reading every page, once, to make searches fast", prepare_index,
     .is_read_only = true},
    {"search", "Searching", .make = search, .fields = {"query", "find", "min-backlinks"},
     .is_read_only = true, .is_interactive = true, .has_snippets = true},
    {"discovery", "Ranking the results", discovery, .is_read_only = true},
    {0},
};
