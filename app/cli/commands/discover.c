#include "api/collect/discovery_results.h"
#include "api/collect/url_list.h"
#include "api/option_groups.h"
#include "api/search/notice_columns.h"
#include "app/cli/crawl_run.h"
#include "app/cli/tables.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"
#include "base/error.h"
#include "base/strv.h"
#include "viz/wording.h"

typedef struct {
    char *store;
    SgCrawlJob crawl;
    SgTableOptions table;
    char **seed_files;
} Settings;

#define OPTION(...) SG_OPTION(Settings, __VA_ARGS__)

static const SgOption options[] = {
    OPTION(seed_files, "seeds", "FILE", texts, "Start from the addresses in this file, too"),
    OPTION(crawl.options.resume, "resume", NULL, flag, "Continue an unfinished discovery"),
    OPTION(crawl.options.restart, "restart", NULL, flag,
           "Discard an unfinished discovery and begin again"),
    OPTION(crawl.log, "log", "FILE", path, "Write a line for each URL", .is_output = true),
    {0},
};

static const SgOptionGroup group = {.title = "Discovery", .options = options};

static bool read_seeds(const char *path, char ***seeds, GError **error) {
    g_autofree char *remark = NULL;
    if (!sg_seeds_read(path, seeds, &remark, error))
        return false;
    if (remark)
        sg_say("%s", remark);
    return true;
}

static bool gather_seeds(const Settings *settings, char **arguments, char ***seeds,
                         GError **error) {
    for (; *arguments; arguments++) {
        if (!g_file_test(*arguments, G_FILE_TEST_EXISTS))
            sg_strv_take(seeds, g_strdup(*arguments));
        else if (!read_seeds(*arguments, seeds, error))
            return false;
    }
    for (char **file = settings->seed_files; file && *file; file++)
        if (!read_seeds(*file, seeds, error))
            return false;
    return **seeds || settings->crawl.options.discovery.engines ||
           sg_fail_usage(error,
                         "there is nowhere to start: give addresses, --seeds FILE or --engine URL");
}

/* Reports an unknown column before the crawl. */
static bool check_usage(const Settings *settings, GError **error) {
    if (!settings->crawl.options.focus.query)
        return sg_fail_usage(error, "say what to look for with --query");
    g_auto(GStrv) needed = sg_table_needed_columns(&settings->table, sg_default_discovery_columns);
    for (char **column = needed; *column; column++)
        if (sg_choose("column", *column, sg_discovery_columns, error) < 0)
            return false;
    return true;
}

static bool show(SgSite *site, const Settings *settings, GError **error) {
    bool marked = sg_table_is_on_terminal(&settings->table);
    sg_show_progress("Ranking the results");
    g_autoptr(SgTable) results =
        sg_discovery_results(site, &settings->crawl.options, marked, error);
    g_auto(GStrv) columns =
        results ? sg_with_notice_columns(sg_default_discovery_columns, results) : NULL;
    if (!results || !sg_table_show(results, &settings->table, (const char *const *)columns, error))
        return false;
    uint32_t documents = sg_site_document_count(site);
    sg_say("%s: %s among %s%s%s", settings->store,
           sg_counted((double)results->row_count, "result").text,
           sg_counted(sg_site_page_count(site), "page").text, documents ? " and " : "",
           documents ? sg_counted(documents, "document").text : "");
    sg_warn_of_crawl(site);
    return true;
}

static SgExitStatus run(void *data, char **arguments, GError **error) {
    Settings *settings = data;
    g_auto(GStrv) seeds = g_new0(char *, 1);
    if (!check_usage(settings, error) || !gather_seeds(settings, arguments, &seeds, error))
        return SG_EXIT_FAILED;
    settings->crawl.options.discovery.is_on = true;
    g_autoptr(SgSite) site = sg_crawl_run_and_save(&settings->crawl, seeds, settings->store, error);
    settings->crawl.options.now = g_get_real_time() / G_USEC_PER_SEC;
    return site && show(site, settings, error) ? SG_EXIT_DONE : SG_EXIT_FAILED;
}

const SgCommand sg_discover_command = {
    .name = "discover",
    .usage = "--query QUERY [SEED...] -o STORE",
    .summary = "Find the pages on a topic across many sites",
    .details =
        "A seed is a web address or a file of them. The query has the grammar of 'match'. For "
        "example:\n"
        "  sitegraph discover --query 'tender \"closing date\"' councils.txt -o tenders.h5\n"
        "  sitegraph discover --query tender --place Kent --engine localhost:8888 -o kent.h5",
    .topic = SG_TOPIC_SEARCH,
    .max_arguments = SG_ANY_NUMBER,
    .needs_output = true,
    .settings_size = sizeof(Settings),
    .groups = {{&sg_output_group, offsetof(Settings, store)},
               {&sg_discover_group, offsetof(Settings, crawl)},
               {&group, 0},
               {&sg_focus_group, offsetof(Settings, crawl)},
               {&sg_access_group, offsetof(Settings, crawl)},
               {&sg_table_group, offsetof(Settings, table)},
               {&sg_threads_group, offsetof(Settings, crawl.options.threads)}},
    .list_files = sg_crawl_list_files,
    .run = run,
};
