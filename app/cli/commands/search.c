#include "api/search/search_table.h"
#include "api/search/text_options.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"

enum { ROWS_ON_A_SCREEN = 20 };

typedef struct {
    SgTableCommandSettings common;
    SgTextOptions text;
    SgSearchOptions search;
} Settings;

static SgExitStatus run(void *data, char **arguments, GError **error) {
    Settings *settings = data;
    SgTableOptions *table_options = &settings->common.table;
    sg_show_progress("Reading %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis =
        sg_analysis_open(arguments[0], &settings->common.analysis, error);
    if (!analysis)
        return SG_EXIT_FAILED;
    g_autoptr(SgLanguages) languages = sg_languages_new(settings->text.language);
    SgSearchOptions search = settings->search;
    search.store = arguments[0];
    search.languages = languages;
    search.marked = sg_table_is_on_terminal(table_options);
    /* On a terminal the best results would scroll away. */
    bool is_one_screen = search.marked && table_options->limit == UINT32_MAX;
    if (is_one_screen)
        table_options->limit = ROWS_ON_A_SCREEN;
    g_autofree char *query = g_strjoinv(" ", arguments + 1);
    sg_show_progress("Searching %s", analysis->site->info.name);
    g_autoptr(SgSearchResult) result = NULL;
    g_autoptr(SgTable) table =
        sg_search_table(analysis, query, &search, table_options, &result, error);
    if (!table || !sg_table_show_whole(table, table_options, error))
        return SG_EXIT_FAILED;
    if (is_one_screen && result->table->row_count > ROWS_ON_A_SCREEN)
        sg_say("these are the first %d of %zu; --limit shows more, and -o saves all",
               ROWS_ON_A_SCREEN, result->table->row_count);
    sg_say_all(result->warnings);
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
    .groups = {{&sg_search_group, offsetof(Settings, search)},
               {&sg_language_group, offsetof(Settings, text)},
               SG_TABLE_COMMAND_GROUP(sg_table_group, table),
               SG_TABLE_COMMAND_GROUP(sg_table_output_group, table),
               SG_TABLE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_TABLE_COMMAND_GROUP(sg_threads_group, analysis.threads)},
    .run = run,
};
