#include "api/option_groups.h"
#include "app/cli/saving.h"

static SgExitStatus run(void *data, char **arguments, GError **error) {
    const SgSavingSettings *settings = data;
    SgWriter *writer = settings->output.old_store ? sg_write_migration_report : sg_write_report;
    return sg_saving_run(writer, settings, arguments[0], error);
}

const SgCommand sg_report_command = {
    .name = "report",
    .usage = "STORE -o FILE",
    .summary = "Write the report on a site",
    .details =
        "FILE ends in .pdf, or in .png or .svg for the first page alone.\n"
        "For example: sitegraph report new.h5 --compare old.h5 --title \"Acme Ltd\" -o acme.pdf",
    .topic = SG_TOPIC_OUTPUT,
    .least_arguments = 1,
    .most_arguments = 1,
    .needs_output = true,
    .settings_size = sizeof(SgSavingSettings),
    .groups = {SG_SAVING_GROUP(sg_output_group, path), SG_SAVING_GROUP(sg_compare_group, output),
               SG_SAVING_GROUP(sg_title_group, output), SG_SAVING_GROUP(sg_paper_group, output),
               SG_SAVING_GROUP(sg_layout_group, analysis),
               SG_SAVING_GROUP(sg_style_group, analysis), SG_SAVING_GROUP(sg_scope_group, analysis),
               SG_SAVING_GROUP(sg_view_group, analysis),
               SG_SAVING_GROUP(sg_engine_group, analysis)},
    .run = run,
};
