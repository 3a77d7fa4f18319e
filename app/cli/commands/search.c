#include "api/search/search.h"

#include "api/search/text_options.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"

#include <unistd.h>

enum { ROWS_ON_A_SCREEN = 20 };

typedef struct {
    SgTableCommandSettings common;
    SgTextOptions text;
    SgSearchOptions search;
} Settings;

#define OPTION(...) SG_OPTION(SgSearchOptions, __VA_ARGS__)

static const SgOption options[] = {
    OPTION(entities, "entity", "TYPE", names,
           "List email, phone, fax, address or zip on the pages; all makes contact cards"),
    OPTION(min_backlinks, "min-backlinks", "N", count, "Only pages that N others link to"),
    OPTION(no_index, "no-index", NULL, flag, "Read every page, and keep no index"),
    {0},
};

static const SgOptionGroup group = {.title = "Text", .options = options};

static bool needs_every_snippet(const SgTableOptions *table_options) {
    g_auto(GStrv) keys = sg_table_sort_columns(table_options);
    bool is_shown = !table_options->columns ||
                    g_strv_contains((const char *const *)table_options->columns, "snippet");
    return (is_shown && table_options->limit == UINT32_MAX) ||
           g_strv_contains((const char *const *)keys, "snippet");
}

static bool show_rows(const SgSearchResult *result, SgTableOptions table_options, GError **error) {
    const SgTable *all = result->table;
    const char *const *default_columns = result->has_entities ? NULL : sg_default_search_columns;
    g_autofree size_t *rows = sg_table_sorted_rows(all, &table_options, error);
    g_autoptr(SgTable) shown =
        rows ? sg_table_select(all, sg_table_shown_columns(&table_options, default_columns), rows,
                               MIN(all->row_count, table_options.limit), error)
             : NULL;
    table_options.sort = table_options.columns = NULL;
    return shown && sg_search_add_snippets(result, rows, shown, error) &&
           sg_table_show(shown, &table_options, NULL, error);
}

static bool show(const SgSearchResult *result, const SgTableOptions *table_options,
                 bool is_one_screen, GError **error) {
    if (!show_rows(result, *table_options, error))
        return false;
    if (is_one_screen && result->table->row_count > ROWS_ON_A_SCREEN)
        sg_say("these are the first %d of %zu; --limit shows more, and -o saves all",
               ROWS_ON_A_SCREEN, result->table->row_count);
    for (char **warning = result->warnings; warning && *warning; warning++)
        sg_say("%s", *warning);
    return true;
}

static SgExitStatus run(void *data, char **arguments, GError **error) {
    Settings *settings = data;
    SgTableOptions *table_options = &settings->common.table;
    sg_show_progress("Reading %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis =
        sg_analysis_open(arguments[0], &settings->common.analysis, error);
    if (!analysis)
        return SG_EXIT_FAILED;
    g_auto(GStrv) columns = sg_table_needed_columns(table_options, sg_default_search_columns);
    g_autoptr(SgLanguages) languages = sg_languages_new(settings->text.language);
    SgSearchOptions search = settings->search;
    search.store = arguments[0];
    search.languages = languages;
    search.columns = (const char *const *)columns;
    search.marked = sg_table_is_for_humans(table_options) && sg_terminal_width(STDOUT_FILENO) > 0;
    /* On a terminal the best results would scroll away. */
    bool is_one_screen = search.marked && table_options->limit == UINT32_MAX;
    if (is_one_screen)
        table_options->limit = ROWS_ON_A_SCREEN;
    search.defers_snippets = !needs_every_snippet(table_options);
    g_autofree char *query = g_strjoinv(" ", arguments + 1);
    sg_show_progress("Searching %s", analysis->site->info.name);
    g_autoptr(SgSearchResult) result = sg_search(analysis, query, &search, error);
    if (!result || !show(result, table_options, is_one_screen, error))
        return SG_EXIT_FAILED;
    sg_warn_of_scope(analysis);
    return SG_EXIT_DONE;
}

const SgCommand sg_search_command = {
    .name = "search",
    .usage = "STORE QUERY",
    .summary = "Find pages by their words, or the addresses and numbers on them",
    .details =
        "Pages with the most backlinks come first; or use --sort pagerank or --sort relevance.\n"
        "The query has the grammar of 'match'. For example:\n"
        "  sitegraph search site.h5 '\"cast iron\" NOT scrap' --min-backlinks 3\n"
        "  sitegraph search site.h5 'admissions #phone'",
    .topic = SG_TOPIC_SEARCH,
    .min_arguments = 1,
    .max_arguments = SG_ANY_NUMBER,
    .settings_size = sizeof(Settings),
    .groups = {{&group, offsetof(Settings, search)},
               {&sg_language_group, offsetof(Settings, text)},
               SG_TABLE_COMMAND_GROUP(sg_table_group, table),
               SG_TABLE_COMMAND_GROUP(sg_table_output_group, table),
               SG_TABLE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_TABLE_COMMAND_GROUP(sg_threads_group, analysis.threads)},
    .run = run,
};
