#include "api/option_groups.h"
#include "app/cli/file_command.h"

static SgExitStatus run(void *settings, char **arguments, GError **error) {
    return sg_file_command_run(sg_write_map, settings, arguments[0], error);
}

const SgCommand sg_draw_command = {
    .name = "draw",
    .usage = "STORE -o FILE",
    .summary = "Draw the map of a site",
    .details = "FILE ends in .png, .pdf or .svg, or in .html for a map to explore in a browser.",
    .topic = SG_TOPIC_OUTPUT,
    .min_arguments = 1,
    .max_arguments = 1,
    .needs_output = true,
    .settings_size = sizeof(SgFileCommandSettings),
    .groups = {SG_FILE_COMMAND_GROUP(sg_output_group, path),
               SG_FILE_COMMAND_GROUP(sg_title_group, output),
               SG_FILE_COMMAND_GROUP(sg_size_group, output),
               SG_FILE_COMMAND_GROUP(sg_layout_group, analysis),
               SG_FILE_COMMAND_GROUP(sg_style_group, analysis),
               SG_FILE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_FILE_COMMAND_GROUP(sg_view_group, analysis)},
    .run = run,
};
