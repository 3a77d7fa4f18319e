#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"

/* The user's choice of columns may hide those that say that the figures are partial or sampled. */
static void warn_of_hidden_columns(const SgAnalysis *analysis, const char *store) {
    const SgTable *figures = analysis->figures->summary;
    sg_warn_of_scope(analysis);
    if (sg_table_cells(figures, "sampled")->integer)
        sg_say("the path figures of %s come from a sample%s; --exact turns sampling off", store,
               sg_table_cells(figures, "diameter_is_lower_bound")->integer
                   ? ", and its diameter is a lower bound"
                   : "");
}

static SgExitStatus run(void *data, char **stores, GError **error) {
    SgTableCommandSettings *settings = data;
    g_autoptr(SgTable) table = sg_table_new(0);
    for (char **store = stores; *store; store++) {
        sg_show_progress("Measuring %s", *store);
        g_autoptr(SgAnalysis) analysis = sg_analysis_open(*store, &settings->analysis, error);
        if (!analysis || !sg_analysis_add_summary(analysis, *store, table, error))
            return SG_EXIT_FAILED;
        if (settings->table.columns)
            warn_of_hidden_columns(analysis, *store);
    }
    settings->table.transposed = true;
    return sg_table_show(table, &settings->table, NULL, error) ? SG_EXIT_DONE : SG_EXIT_FAILED;
}

const SgCommand sg_metrics_command = {
    .name = "metrics",
    .usage = "STORE...",
    .summary = "Show the figures of one site, or of several side by side",
    .details = "For example: sitegraph metrics old.h5 new.h5",
    .topic = SG_TOPIC_MEASURE,
    .min_arguments = 1,
    .max_arguments = SG_ANY_NUMBER,
    .settings_size = sizeof(SgTableCommandSettings),
    .groups = {SG_TABLE_COMMAND_GROUPS, SG_TABLE_COMMAND_GROUP(sg_engine_group, analysis)},
    .run = run,
};
