#include "app/cli/compare_command.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"
#include "base/error.h"

typedef struct {
    SgTableCommandSettings common;
    SgCompareOptions compare;
} Settings;

static const SgOption plan_options[] = {
    SG_OPTION(SgCompareOptions, plan, "plan", "PLAN", path,
              "Check each step of this plan; --fail-on plan fails unless all are done"),
    {0},
};
static const SgOptionGroup plan_group = {.title = "Changes", .options = plan_options};

static SgExitStatus run(void *data, char **stores, GError **error) {
    Settings *settings = data;
    const SgTableCommandSettings *common = &settings->common;
    if (!sg_compare_options_check(&settings->compare, error))
        return SG_EXIT_USAGE;
    settings->common.analysis.may_be_empty = true;
    sg_show_progress("Comparing %s with %s", stores[0], stores[1]);
    g_autoptr(SgAnalysis) old = sg_analysis_open(stores[0], &common->analysis, error);
    g_autoptr(SgAnalysis) new = old ? sg_analysis_open(stores[1], &common->analysis, error) : NULL;
    if (new && old->filter && old->view->row_count + new->view->row_count == 0) {
        g_autofree char *filter = sg_describe_filter(&common->analysis);
        sg_fail(error, "%s leaves no page of either store", filter);
        return SG_EXIT_FAILED;
    }
    g_autoptr(SgComparison) comparison = new ? sg_comparison_new(old, new, error) : NULL;
    if (!comparison)
        return SG_EXIT_FAILED;
    sg_warn_of_crawl(old->site);
    bool in_full = sg_table_is_on_terminal(&common->table);
    return sg_comparison_show(comparison, &settings->compare, &common->table, in_full, error);
}

const SgCommand sg_diff_command = {
    .name = "diff",
    .usage = "OLD NEW",
    .summary = "Compare two crawls of a site, and propose redirects",
    .details = "For example: sitegraph diff old.h5 new.h5 --redirect-map redirects.conf\n"
               "To see which old URLs are lost, replay them on the new site first:\n"
               "             sitegraph crawl https://example.org --urls old.h5 -o new.h5\n"
               "             sitegraph diff old.h5 new.h5 --fail-on lost,chained,to-home",
    .topic = SG_TOPIC_RESTRUCTURE,
    .min_arguments = 2,
    .max_arguments = 2,
    .settings_size = sizeof(Settings),
    .groups = {SG_COMPARE_GROUPS(offsetof(Settings, compare)),
               {&plan_group, offsetof(Settings, compare)},
               SG_TABLE_COMMAND_GROUP(sg_table_group, table),
               SG_TABLE_COMMAND_GROUP(sg_table_output_group, table),
               SG_TABLE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_TABLE_COMMAND_GROUP(sg_speed_group, analysis)},
    .run = run,
};
