#include "api/analysis/sections_table.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"

typedef struct {
    SgTableCommandSettings common;
    bool between;
} Settings;

static SgExitStatus run(void *data, char **arguments, GError **error) {
    const Settings *settings = data;
    /* The rows are groups already, so --group only says of which kind. */
    SgAnalysisOptions ungrouped = settings->common.analysis;
    ungrouped.group = SG_GROUP_NONE;
    sg_show_progress("Measuring the sections of %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis = sg_analysis_open(arguments[0], &ungrouped, error);
    g_autoptr(SgTable) table =
        analysis
            ? sg_sections_table(analysis, settings->common.analysis.group, settings->between, error)
            : NULL;
    if (!table || !sg_table_show(table, &settings->common.table, NULL, error))
        return SG_EXIT_FAILED;
    sg_warn_of_scope(analysis);
    return SG_EXIT_DONE;
}

const SgCommand sg_sections_command = {
    .name = "sections",
    .usage = "STORE",
    .summary = "List the sections with their size, depth and cohesion",
    .details = "For example: sitegraph sections site.h5 --links content",
    .topic = SG_TOPIC_MEASURE,
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(Settings),
    .groups = {{&sg_between_group, offsetof(Settings, between)}, SG_TABLE_COMMAND_GROUPS},
    .run = run,
};
