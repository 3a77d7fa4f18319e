#include "api/search/match_table.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"

typedef struct {
    SgTableCommandSettings common;
    SgMatchTableOptions match;
} Settings;

static SgExitStatus run(void *data, char **arguments, GError **error) {
    const Settings *settings = data;
    const SgTextOptions *text = &settings->match.text;
    const SgTableOptions *table_options = &settings->common.table;
    g_autoptr(SgPatterns) patterns = sg_match_table_patterns(&settings->match, error);
    sg_show_progress("Reading %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis =
        patterns ? sg_analysis_open(arguments[0], &settings->common.analysis, error) : NULL;
    if (!analysis)
        return SG_EXIT_FAILED;
    sg_show_progress("Matching %s", analysis->site->info.name);
    g_autoptr(SgMatches) matches = sg_analysis_match(analysis, patterns, text->language, error);
    g_autoptr(SgTable) table =
        matches ? sg_match_table(matches, &settings->match, sg_table_is_on_terminal(table_options))
                : NULL;
    g_auto(GStrv) columns = table ? sg_default_match_columns(table, &settings->match) : NULL;
    if (!table || !sg_table_show(table, table_options, (const char *const *)columns, error))
        return SG_EXIT_FAILED;
    sg_say_all(matches->warnings);
    sg_warn_of_scope(analysis);
    return SG_EXIT_DONE;
}

const SgCommand sg_match_command = {
    .name = "match",
    .usage = "STORE --patterns FILE",
    .summary = "List the paragraphs, cells and headings that match named patterns",
    .details =
        "The words of a pattern must occur in one segment, in any inflected form. A line of\n"
        "FILE may be:  charge: melting \"cast iron\" (scrap OR ferroalloy)\n"
        "There are also NOT, prefix*, =exact, NEAR/5, /regex/, #phone, title:, url:, anchor:\n"
        "and meta:. For example: sitegraph match site.h5 --patterns patterns.txt --summary",
    .topic = SG_TOPIC_SEARCH,
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(Settings),
    .groups = {{&sg_patterns_group, offsetof(Settings, match.text)},
               {&sg_language_group, offsetof(Settings, match.text)},
               {&sg_match_table_group, offsetof(Settings, match)},
               SG_TABLE_COMMAND_GROUP(sg_table_group, table),
               SG_TABLE_COMMAND_GROUP(sg_table_output_group, table),
               SG_TABLE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_TABLE_COMMAND_GROUP(sg_threads_group, analysis.threads)},
    .run = run,
};
