#include "api/analysis/link_columns.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"

/* Millions of links are sorted on their keys alone, and only the rows that are shown get cells. */
static bool show(SgAnalysis *analysis, SgTableOptions table_options, GError **error) {
    g_autofree size_t *rows = NULL;
    if (table_options.sort) {
        g_auto(GStrv) names = sg_table_sort_columns(&table_options);
        g_autoptr(SgTable) keys =
            sg_link_table(analysis, (const char *const *)names, NULL, SIZE_MAX, error);
        if (!keys || !(rows = sg_table_sorted_rows(keys, &table_options, error)))
            return false;
        table_options.sort = NULL;
    }
    const char *const *names = sg_table_shown_columns(&table_options, sg_default_link_columns);
    g_autoptr(SgTable) links = sg_link_table(analysis, names, rows, table_options.limit, error);
    return links && sg_table_show(links, &table_options, names, error);
}

static SgExitStatus run(void *data, char **arguments, GError **error) {
    const SgTableCommandSettings *settings = data;
    sg_show_progress("Listing the links of %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis = sg_analysis_open(arguments[0], &settings->analysis, error);
    if (!analysis || !show(analysis, settings->table, error))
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
