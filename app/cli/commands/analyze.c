#include "api/collect/crawling.h"
#include "api/option_groups.h"
#include "api/outputs/bundle.h"
#include "api/outputs/validate_options.h"
#include "app/cli/crawl_run.h"
#include "app/cli/import_run.h"
#include "app/cli/tables.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"
#include "base/error.h"
#include "graph/store/reader.h"

typedef struct {
    char *folder;
    SgOutputOptions output;
    SgAnalysisOptions analysis;
    SgCrawlJob crawl;
    SgImportOptions import;
    SgTableOptions table;
} Settings;

typedef enum { CRAWLED, STORED, IMPORTED } SourceKind;

static bool has_extension(const char *path, const char *choices) {
    g_autofree char *pattern = g_strdup_printf("\\.(%s)$", choices);
    return g_regex_match_simple(pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static SourceKind kind_of(const char *source) {
    if (strstr(source, "://") || g_file_test(source, G_FILE_TEST_IS_DIR) ||
        has_extension(source, "[sx]?html?"))
        return CRAWLED;
    if (has_extension(source, "h5") ||
        (g_file_test(source, G_FILE_TEST_IS_REGULAR) && sg_is_hdf5_file(source)))
        return STORED;
    /* A misspelled file name must not be looked up as a host. */
    bool is_file = g_file_test(source, G_FILE_TEST_EXISTS) ||
                   has_extension(source, "warc|wacz|gz|[ct]sv|txt|edges|gexf|graphml|gml|mtx");
    return is_file ? IMPORTED : CRAWLED;
}

static SgSite *read_site(Settings *settings, SourceKind kind, char **sources, const char *store,
                         GError **error) {
    settings->crawl.options.focus.language = settings->analysis.language;
    if (settings->analysis.patterns)
        settings->crawl.options.documents = true;
    settings->crawl.options.threads = settings->import.threads = settings->analysis.threads;
    settings->crawl.options.data = settings->analysis.data;
    settings->import.raw = settings->crawl.options.raw;
    if (kind == IMPORTED)
        return sg_import_run(&settings->import, sources, store, error);
    if (settings->import.start || settings->import.undirected)
        sg_fail_usage(error, "--start and --undirected are for files that 'import' reads");
    else if (kind == CRAWLED)
        return sg_crawl_run(&settings->crawl, sources, store, error);
    else if (sources[1])
        sg_fail_usage(error, "a store is analysed alone; name just one");
    else
        return sg_store_open(sources[0], settings->analysis.threads, error);
    return NULL;
}

static bool summarise(SgAnalysis *analysis, Settings *settings, const char *store, char **files,
                      GError **error) {
    static const char *const default_columns[] = {"site",
                                                  "nodes",
                                                  "edges",
                                                  "orphans",
                                                  "diameter",
                                                  "average_degree",
                                                  "average_path_length",
                                                  "connected_pairs",
                                                  "density",
                                                  "engine",
                                                  "complete",
                                                  NULL};
    g_autoptr(SgTable) summary = sg_table_new(0);
    bool is_for_humans = sg_table_is_for_humans(&settings->table);
    settings->table.transposed = true;
    sg_warn_of_columns_and_scope(analysis);
    sg_warn_if_large_for_gephi(analysis);
    if (!sg_analysis_add_summary(analysis, store, summary, error))
        return false;
    /* Sampled figures come with their error bounds, which only the whole table has. */
    bool is_brief = is_for_humans && !sg_table_cells(summary, "sampled")->integer;
    if (!sg_table_show(summary, &settings->table, is_brief ? default_columns : NULL, error))
        return false;
    if (is_brief)
        sg_print_crawl_work(analysis->site);
    if (!sg_print_left_out(analysis->site, is_for_humans, error))
        return false;
    g_autofree char *names = g_strjoinv(", ", files);
    if (is_for_humans)
        printf("\nIn %s: %s\n", settings->folder, names);
    return true;
}

static bool validate(const Settings *settings, const SgUserData *kept, GError **error) {
    g_autoptr(SgUserData) data = sg_user_data_merge(kept, settings->analysis.data);
    SgAnalysisOptions options = settings->analysis;
    options.data = data;
    g_auto(GStrv) columns = sg_table_needed_columns(&settings->table, (const char *[]){NULL});
    return sg_validate_options(&options, &settings->output, columns, error);
}

static SgExitStatus run(void *data, char **sources, GError **error) {
    Settings *settings = data;
    SourceKind kind = kind_of(sources[0]);
    /* With nothing to crawl, --include and --exclude choose the view. */
    if (kind != CRAWLED) {
        settings->analysis.include = settings->crawl.options.include;
        settings->analysis.exclude = settings->crawl.options.exclude;
    }
    g_autofree char *store = g_build_filename(settings->folder, SG_BUNDLE_STORE, NULL);
    /* A crawl or an import takes long, so it follows the check of the options. A store opens at
     * once, and may keep columns that they name. */
    if (kind != STORED && !validate(settings, NULL, error))
        return SG_EXIT_FAILED;
    sg_show_progress("Reading %s", kind == CRAWLED ? "the site" : sources[0]);
    g_autoptr(SgContentCache) content_cache = kind == CRAWLED ? sg_content_cache_new() : NULL;
    settings->crawl.options.page_listener = sg_content_cache_listener(content_cache);
    SgSite *site = read_site(settings, kind, sources, store, error);
    if (site && kind == STORED && !validate(settings, site->data, error))
        g_clear_pointer(&site, sg_site_free);
    if (site && settings->analysis.patterns)
        sg_show_progress("Matching %s", site->info.name);
    g_autoptr(SgAnalysis) analysis =
        site ? sg_analysis_new(site, &settings->analysis, error) : NULL;
    if (!analysis)
        return SG_EXIT_FAILED;
    sg_analysis_take_content_cache(analysis, g_steal_pointer(&content_cache));

    sg_show_progress("Measuring and drawing %u pages", analysis->view->graph->node_count);
    g_auto(GStrv) files = sg_bundle_write(analysis, &settings->output, settings->folder, error);
    if (files && kind == CRAWLED)
        sg_crawl_clean_up(store);
    return files && summarise(analysis, settings, store, files, error) ? SG_EXIT_DONE
                                                                       : SG_EXIT_FAILED;
}

static void list_files(const char *folder, char **sources, SgFileUses *uses) {
    g_autofree char *store = g_build_filename(folder, SG_BUNDLE_STORE, NULL);
    SgFileUse use = g_file_test(store, G_FILE_TEST_EXISTS) ? SG_FILE_REWRITTEN : SG_FILE_WRITTEN;
    sg_file_uses_add(uses, folder, SG_FILE_WRITTEN, "-o");
    sg_crawl_list_files(store, sources, uses);
    for (size_t i = 0; sg_bundle_file_name(i); i++) {
        g_autofree char *path = g_build_filename(folder, sg_bundle_file_name(i), NULL);
        if (!g_str_equal(path, store))
            sg_file_uses_add(uses, path, use, "-o");
    }
}

const SgCommand sg_analyze_command = {
    .name = "analyze",
    .usage = "SOURCE... -o DIR",
    .summary = "Crawl a site and write its store, GEXF, map and report",
    .details = "SOURCE is a web address, a folder of HTML, a store, or files that 'import' reads.\n"
               "For example: sitegraph analyze https://example.org -o out",
    .topic = SG_TOPIC_MAIN,
    .min_arguments = 1,
    .max_arguments = SG_ANY_NUMBER,
    .needs_output = true,
    .may_replace_input = true,
    .settings_size = sizeof(Settings),
    .groups = {{&sg_output_group, offsetof(Settings, folder)},
               {&sg_gexf_group, offsetof(Settings, output)},
               {&sg_size_group, offsetof(Settings, output)},
               {&sg_title_group, offsetof(Settings, output)},
               {&sg_paper_group, offsetof(Settings, output)},
               {&sg_layout_group, offsetof(Settings, analysis)},
               {&sg_style_group, offsetof(Settings, analysis)},
               {&sg_sections_group, offsetof(Settings, analysis)},
               {&sg_view_group, offsetof(Settings, analysis)},
               {&sg_engine_group, offsetof(Settings, analysis)},
               SG_CRAWL_GROUPS(offsetof(Settings, crawl)),
               {&sg_import_group, offsetof(Settings, import)},
               {&sg_table_group, offsetof(Settings, table)}},
    .list_files = list_files,
    .run = run,
};
