#include "api/analysis/sections_table.h"

#include "api/analysis/data_columns.h"
#include "metrics/section_table.h"

static const SgOption between_options[] = {
    {"between", NULL, &sg_flag_option, .help = "List the links between sections instead"},
    {0},
};
const SgOptionGroup sg_between_group = {.title = "Table", .options = between_options};

SgTable *sg_sections_table(SgAnalysis *analysis, SgGrouping grouping, bool between,
                           GError **error) {
    if (!sg_analysis_require(analysis, (const char *[]){"url", "depth", "pagerank", NULL}, error))
        return NULL;
    g_autofree const char **names = sg_group_names(analysis, grouping, error);
    if (!names)
        return NULL;
    if (between)
        return sg_section_link_table(analysis->view->graph, analysis->pages, names);
    SgTable *table = sg_section_table(analysis->view->graph, analysis->pages, names);
    sg_add_data_of_sections(analysis, names, table);
    return table;
}
