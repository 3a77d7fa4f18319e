#include "api/analysis/data_columns.h"
#include "api/analysis/pages_table.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"

typedef struct {
    SgTableCommandSettings common;
    bool unmatched;
} Settings;

static SgExitStatus show_unmatched(const SgAnalysis *analysis, const SgTableOptions *options,
                                   GError **error) {
    g_autoptr(SgTable) table = sg_unmatched_table(analysis, error);
    return table && sg_table_show(table, options, NULL, error) ? SG_EXIT_DONE : SG_EXIT_FAILED;
}

static SgExitStatus run(void *data, char **arguments, GError **error) {
    const SgTableCommandSettings *settings = data;
    sg_show_progress("Reading %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis = sg_analysis_open(arguments[0], &settings->analysis, error);
    if (!analysis)
        return SG_EXIT_FAILED;
    if (((const Settings *)data)->unmatched)
        return show_unmatched(analysis, &settings->table, error);
    g_auto(GStrv) needed = sg_pages_table_columns(analysis, &settings->table);
    for (char **name = needed; *name; name++) {
        sg_show_progress("Measuring %s", *name);
        if (!sg_analysis_require(analysis, (const char *[]){*name, NULL}, error))
            return SG_EXIT_FAILED;
    }
    sg_show_progress("Listing %zu pages", analysis->pages->row_count);
    g_autoptr(SgTable) table = sg_pages_table(analysis, &settings->table, error);
    if (!table || !sg_table_show_whole(table, &settings->table, error))
        return SG_EXIT_FAILED;
    if (settings->analysis.nodes == SG_NODES_ALL &&
        !sg_print_left_out(analysis->site, false, error))
        return SG_EXIT_FAILED;
    sg_warn_of_columns_and_scope(analysis);
    return SG_EXIT_DONE;
}

const SgCommand sg_pages_command = {
    .name = "pages",
    .usage = "STORE",
    .summary = "List the pages with their measures",
    .details = "For example: sitegraph pages site.h5 --sort pagerank --limit 20",
    .topic = SG_TOPIC_MEASURE,
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(Settings),
    .groups = {{&sg_unmatched_group, offsetof(Settings, unmatched)},
               SG_TABLE_COMMAND_GROUPS,
               SG_TABLE_COMMAND_GROUP(sg_layout_group, analysis),
               SG_TABLE_COMMAND_GROUP(sg_match_columns_group, analysis)},
    .run = run,
};
