#include "api/audit/auditing.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"

static SgExitStatus run(void *data, char **arguments, GError **error) {
    static const char *const for_humans[] = {"source",    "target",    "gain", "pages",
                                             "old_depth", "new_depth", NULL};
    const SgTableCommandSettings *settings = data;
    sg_show_progress("Trying new links in %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis = sg_analysis_open(arguments[0], &settings->analysis, error);
    g_autoptr(SgTable) table =
        analysis ? sg_suggest(analysis, arguments[0], settings->table.limit, error) : NULL;
    bool is_for_humans = sg_table_is_for_humans(&settings->table);
    if (!table || !sg_table_show(table, &settings->table, is_for_humans ? for_humans : NULL, error))
        return SG_EXIT_FAILED;
    if (table->row_count == 0 && settings->table.limit > 0 && is_for_humans)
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
