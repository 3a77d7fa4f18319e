#include "api/outputs/outputs.h"
#include "app/cli/compare_command.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "base/error.h"
#include "graph/store/writer.h"

typedef struct {
    SgTableCommandSettings common;
    SgCompareOptions compare;
    char *planned_store;
} Settings;

static const SgOption output_options[] = {
    {"output", "STORE", &sg_path_option, .help = "Save the planned site as a store", .letter = 'o'},
    {0},
};
static const SgOptionGroup output_group = {.title = "Output", .options = output_options};

static bool check_output(const char *output, GError **error) {
    static const char *const table_extensions[] = {".csv", ".json", ".txt", ".xlsx", NULL};
    return !output || sg_choose_extension(output, table_extensions, NULL) < 0 ||
           sg_fail_usage(error,
                         "-o saves a store, such as planned.h5; for the table use --format and >");
}

static SgExitStatus run(void *data, char **arguments, GError **error) {
    Settings *settings = data;
    const SgTableCommandSettings *common = &settings->common;
    if (!sg_compare_options_check(&settings->compare, error) ||
        !check_output(settings->planned_store, error))
        return SG_EXIT_USAGE;
    sg_show_progress("Trying %s", arguments[1]);
    g_autoptr(SgAnalysis) old = sg_analysis_open(arguments[0], &common->analysis, error);
    g_autoptr(SgComparison) comparison =
        old ? sg_compare_with_plan(old, arguments[1], error) : NULL;
    if (!comparison ||
        (settings->planned_store && !sg_store_save(comparison->new->site, settings->planned_store,
                                                   common->analysis.threads, error)))
        return SG_EXIT_FAILED;

    bool in_full = sg_table_is_for_humans(&common->table) && !settings->compare.table.figures &&
                   !settings->compare.table.summary;
    if (comparison->steps->row_count == 0) {
        sg_say("%s holds no step", arguments[1]);
    } else if (in_full) {
        sg_table_show_whole(comparison->steps, sg_table_group.defaults, NULL);
        putchar('\n');
    }
    return sg_comparison_show(comparison, &settings->compare, &common->table, in_full, error);
}

const SgCommand sg_whatif_command = {
    .name = "whatif",
    .usage = "STORE PLAN",
    .summary = "Try a restructuring before it is built",
    .details = "PLAN is a text file with a step on each line:\n"
               "  remove /page                     remove section /folder/\n"
               "  merge /page into /other          move /old/ to /new/\n"
               "  add link /a -> /b \"Anchor\"       remove link /a -> /b\n"
               "  add menu /page                   remove menu /page in /folder/\n"
               "  add page /new \"Title\"            redirect /old to /other\n"
               "  add section /new/ \"Title\"        move /a /b under /new/\n"
               "  set menu /a \"Label\" /b           set title /page \"Title\"\n"
               "  move /{year}/{month}/{day}/{slug}/ to /blog/{slug}/\n"
               "For example: sitegraph whatif site.h5 plan.txt -o planned.h5",
    .topic = SG_TOPIC_RESTRUCTURE,
    .min_arguments = 2,
    .max_arguments = 2,
    .settings_size = sizeof(Settings),
    .groups = {SG_COMPARE_GROUPS(offsetof(Settings, compare)),
               SG_TABLE_COMMAND_GROUP(sg_table_group, table),
               {&output_group, offsetof(Settings, planned_store)},
               SG_TABLE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_TABLE_COMMAND_GROUP(sg_speed_group, analysis)},
    .run = run,
};
