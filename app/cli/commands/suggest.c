#include "api/audit/auditing.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"
#include "base/error.h"

enum { MAX_SUGGESTIONS = 1000 };

static SgExitStatus run(void *data, char **arguments, GError **error) {
    static const char *const for_humans[] = {"source",    "target",    "gain", "pages",
                                             "old_depth", "new_depth", NULL};
    const SgTableCommandSettings *settings = data;
    uint32_t count =
        settings->table.limit == UINT32_MAX ? SG_DEFAULT_SUGGESTION_COUNT : settings->table.limit;
    if (count > MAX_SUGGESTIONS) {
        sg_fail_usage(error, "--limit: suggest finds at most %d links", MAX_SUGGESTIONS);
        return SG_EXIT_USAGE;
    }
    sg_show_progress("Trying new links in %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis = sg_analysis_open(arguments[0], &settings->analysis, error);
    if (analysis && analysis->site->start == SG_NONE) {
        sg_fail(error, "%s has no start page to count clicks from; import it with --start",
                arguments[0]);
        return SG_EXIT_FAILED;
    }
    g_autoptr(SgTable) table = analysis ? sg_suggestions_table(analysis, count, error) : NULL;
    bool is_for_humans = sg_table_is_for_humans(&settings->table);
    if (!table || !sg_table_show(table, &settings->table, is_for_humans ? for_humans : NULL, error))
        return SG_EXIT_FAILED;
    if (table->row_count == 0 && count > 0 && is_for_humans)
        sg_say("no new link between related pages would save more than one click");
    sg_warn_of_scope(analysis);
    return SG_EXIT_DONE;
}

const SgCommand sg_suggest_command = {
    .name = "suggest",
    .usage = "STORE",
    .summary = "Propose the new links that most reduce click depth",
    .details = "The gain is the clicks saved over all pages, once the links above it are added.\n"
               "It finds ten links, or --limit N. For example: sitegraph suggest site.h5",
    .topic = SG_TOPIC_RESTRUCTURE,
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(SgTableCommandSettings),
    .groups = {SG_TABLE_COMMAND_GROUP(sg_table_group, table),
               SG_TABLE_COMMAND_GROUP(sg_table_output_group, table),
               SG_TABLE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_TABLE_COMMAND_GROUP(sg_threads_group, analysis.threads)},
    .run = run,
};
