#include "api/option_groups.h"
#include "app/cli/file_command.h"

static SgExitStatus run(void *data, char **arguments, GError **error) {
    const SgFileCommandSettings *settings = data;
    SgWriter *writer = settings->output.old_store ? sg_write_migration_report : sg_write_report;
    return sg_file_command_run(writer, settings, arguments[0], error);
}

const SgCommand sg_report_command = {
    .name = "report",
    .usage = "STORE -o FILE",
    .summary = "Write the report on a site",
    .details =
        "FILE ends in .pdf, or in .png or .svg for the first page alone.\n"
        "For example: sitegraph report new.h5 --compare old.h5 --title \"Acme Ltd\" -o acme.pdf",
    .topic = SG_TOPIC_OUTPUT,
    .min_arguments = 1,
    .max_arguments = 1,
    .needs_output = true,
    .settings_size = sizeof(SgFileCommandSettings),
    .groups = {SG_FILE_COMMAND_GROUP(sg_output_group, path),
               SG_FILE_COMMAND_GROUP(sg_compare_group, output),
               SG_FILE_COMMAND_GROUP(sg_title_group, output),
               SG_FILE_COMMAND_GROUP(sg_paper_group, output),
               SG_FILE_COMMAND_GROUP(sg_layout_group, analysis),
               SG_FILE_COMMAND_GROUP(sg_style_group, analysis),
               SG_FILE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_FILE_COMMAND_GROUP(sg_view_group, analysis),
               SG_FILE_COMMAND_GROUP(sg_engine_group, analysis)},
    .run = run,
};
