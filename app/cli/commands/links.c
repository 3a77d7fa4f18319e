#include "api/analysis/link_columns.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"

static SgExitStatus run(void *data, char **arguments, GError **error) {
    const SgTableCommandSettings *settings = data;
    sg_show_progress("Listing the links of %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis = sg_analysis_open(arguments[0], &settings->analysis, error);
    g_autoptr(SgLinkRows) rows =
        analysis ? sg_link_rows_new(analysis, &settings->table, error) : NULL;
    if (!rows)
        return SG_EXIT_FAILED;
    SgTableSource source = sg_link_rows_source(rows);
    if (!sg_table_source_show(&source, &settings->table, error))
        return SG_EXIT_FAILED;
    sg_warn_of_scope(analysis);
    return SG_EXIT_DONE;
}

const SgCommand sg_links_command = {
    .name = "links",
    .usage = "STORE",
    .summary = "List every link with its anchor text",
    .details = "For example: sitegraph links site.h5 --columns source,target,status -o links.csv",
    .topic = SG_TOPIC_MEASURE,
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(SgTableCommandSettings),
    .groups = {SG_TABLE_COMMAND_GROUPS},
    .run = run,
};
