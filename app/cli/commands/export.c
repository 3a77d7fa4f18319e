#include "api/option_groups.h"
#include "app/cli/file_command.h"

static SgExitStatus run(void *settings, char **arguments, GError **error) {
    return sg_file_command_run(sg_write_export, settings, arguments[0], error);
}

const SgCommand sg_export_command = {
    .name = "export",
    .usage = "STORE -o FILE",
    .summary = "Export the graph for Gephi, a spreadsheet or another tool",
    .details = "FILE ends in .gexf, .graphml, .csv (the edge list), .mtx, .net (Pajek), .dot,\n"
               ".xlsx (the workbook of the audit) or .xml (a sitemap of the indexable pages).",
    .topic = SG_TOPIC_OUTPUT,
    .min_arguments = 1,
    .max_arguments = 1,
    .needs_output = true,
    .settings_size = sizeof(SgFileCommandSettings),
    .groups = {SG_FILE_COMMAND_GROUP(sg_output_group, path),
               SG_FILE_COMMAND_GROUP(sg_gexf_group, output),
               SG_FILE_COMMAND_GROUP(sg_export_group, output),
               SG_FILE_COMMAND_GROUP(sg_title_group, output),
               SG_FILE_COMMAND_GROUP(sg_layout_group, analysis),
               SG_FILE_COMMAND_GROUP(sg_style_group, analysis),
               SG_FILE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_FILE_COMMAND_GROUP(sg_view_group, analysis)},
    .run = run,
};
