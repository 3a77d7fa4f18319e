#include "api/option_groups.h"
#include "app/cli/saving.h"

static SgExitStatus run(void *settings, char **arguments, GError **error) {
    return sg_saving_run(sg_write_map, settings, arguments[0], error);
}

const SgCommand sg_draw_command = {
    .name = "draw",
    .usage = "STORE -o FILE",
    .summary = "Draw the map of a site",
    .details = "FILE ends in .png, .pdf or .svg, or in .html for a map to explore in a browser.",
    .topic = SG_TOPIC_OUTPUT,
    .least_arguments = 1,
    .most_arguments = 1,
    .needs_output = true,
    .settings_size = sizeof(SgSavingSettings),
    .groups = {SG_SAVING_GROUP(sg_output_group, path), SG_SAVING_GROUP(sg_title_group, output),
               SG_SAVING_GROUP(sg_size_group, output), SG_SAVING_GROUP(sg_layout_group, analysis),
               SG_SAVING_GROUP(sg_style_group, analysis), SG_SAVING_GROUP(sg_scope_group, analysis),
               SG_SAVING_GROUP(sg_view_group, analysis)},
    .run = run,
};
