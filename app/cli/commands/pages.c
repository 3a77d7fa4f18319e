#include "api/analysis/page_columns.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"
#include "base/strv.h"

/* Estimates are labelled in the table itself, which may be read far from this terminal. */
static void label_estimates(SgAnalysis *analysis, SgTableOptions *table) {
    g_autofree char *names = g_strjoinv(", ", analysis->estimated_columns);
    const char *label = sg_table_keep(analysis->pages, names);
    SgCell *cells = sg_table_add(analysis->pages, "estimated", SG_TEXT);
    for (uint32_t v = 0; v < analysis->view->graph->node_count; v++)
        cells[v].text = label;
    sg_strv_take(&table->columns, g_strdup("estimated"));
}

static SgExitStatus run(void *data, char **arguments, GError **error) {
    SgTableCommandSettings *settings = data;
    sg_show_progress("Reading %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis = sg_analysis_open(arguments[0], &settings->analysis, error);
    if (!analysis)
        return SG_EXIT_FAILED;
    if (!settings->table.columns)
        settings->table.columns = sg_shown_page_columns(analysis);
    g_auto(GStrv) needed = sg_table_needed_columns(&settings->table, NULL);
    for (char **name = needed; *name; name++) {
        sg_show_progress("Measuring %s", *name);
        if (!sg_analysis_require(analysis, (const char *[]){*name, NULL}, error))
            return SG_EXIT_FAILED;
    }
    sg_show_progress("Listing %zu pages", analysis->pages->row_count);
    if (analysis->estimated_columns)
        label_estimates(analysis, &settings->table);
    if (!sg_table_show(analysis->pages, &settings->table, NULL, error))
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
    .settings_size = sizeof(SgTableCommandSettings),
    .groups = {SG_TABLE_COMMAND_GROUPS, SG_TABLE_COMMAND_GROUP(sg_layout_group, analysis),
               SG_TABLE_COMMAND_GROUP(sg_match_columns_group, analysis)},
    .run = run,
};
