#include "api/search/matches.h"
#include "api/search/text_options.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"
#include "base/error.h"

#include <unistd.h>

typedef struct {
    SgTableCommandSettings common;
    SgTextOptions text;
    bool summary;
} Settings;

static const SgOption options[] = {
    SG_OPTION(Settings, summary, "summary", NULL, flag,
              "Count pages and segments for each pattern"),
    {0},
};

static const SgOptionGroup group = {.title = "Text", .options = options};

static bool show(const SgMatches *matches, const Settings *settings, GError **error) {
    static const char *const default_columns[] = {"pattern", "url", "text", NULL};
    const SgTableOptions *table_options = &settings->common.table;
    bool marked = sg_table_is_for_humans(table_options) && sg_terminal_width(STDOUT_FILENO) > 0;
    g_autoptr(SgTable) table =
        settings->summary ? sg_matches_summary(matches) : sg_matches_table(matches, marked);
    return sg_table_show(table, table_options, settings->summary ? NULL : default_columns, error);
}

static SgExitStatus run(void *data, char **arguments, GError **error) {
    const Settings *settings = data;
    if (!settings->text.patterns) {
        sg_fail_usage(error,
                      "--patterns is missing; name a file with lines such as 'iron: cast iron'");
        return SG_EXIT_USAGE;
    }
    g_autoptr(SgPatterns) patterns = sg_patterns_read(settings->text.patterns, error);
    sg_show_progress("Reading %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis =
        patterns ? sg_analysis_open(arguments[0], &settings->common.analysis, error) : NULL;
    if (!analysis)
        return SG_EXIT_FAILED;
    sg_show_progress("Matching %s", analysis->site->info.name);
    g_autoptr(SgMatches) matches = sg_matches_new(analysis->site, patterns, settings->text.language,
                                                  settings->common.analysis.threads, error);
    if (matches)
        sg_matches_filter(matches, analysis->filter);
    if (!matches || !show(matches, settings, error))
        return SG_EXIT_FAILED;
    for (char **warning = matches->warnings; *warning; warning++)
        sg_say("%s", *warning);
    sg_warn_of_scope(analysis);
    return SG_EXIT_DONE;
}

const SgCommand sg_match_command = {
    .name = "match",
    .usage = "STORE --patterns FILE",
    .summary = "List the paragraphs, cells and headings that match named patterns",
    .details =
        "The words of a pattern must stand in one segment, in any inflected form. A line of\n"
        "FILE may be:  charge: melting \"cast iron\" (scrap OR ferroalloy)\n"
        "There are also NOT, prefix*, =exact, NEAR/5, /regex/, #phone, title:, url:, anchor:\n"
        "and meta:. For example: sitegraph match site.h5 --patterns patterns.txt --summary",
    .topic = SG_TOPIC_SEARCH,
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(Settings),
    .groups = {{&sg_patterns_group, offsetof(Settings, text)},
               {&sg_language_group, offsetof(Settings, text)},
               {&group, 0},
               SG_TABLE_COMMAND_GROUP(sg_table_group, table),
               SG_TABLE_COMMAND_GROUP(sg_table_output_group, table),
               SG_TABLE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_TABLE_COMMAND_GROUP(sg_threads_group, analysis.threads)},
    .run = run,
};
