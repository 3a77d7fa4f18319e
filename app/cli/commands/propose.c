#include "api/migration/proposal.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"
#include "base/output.h"

typedef struct {
    SgTableCommandSettings common;
    SgProposeOptions propose;
    char *path;
} Settings;

static bool save_plan(const char *plan, SgOutput *output, GError **error) {
    fputs(plan, output->stream);
    return sg_output_commit(output, error);
}

static bool show_summary(const SgTable *steps, const SgTable *figures, GError **error) {
    static const char *const step_columns[] = {"title", "optional", "gain", NULL};
    static const char *const figure_columns[] = {"version",       "nodes",
                                                 "edges",         "orphans",
                                                 "average_depth", "greatest_depth",
                                                 "deep_pages",    "average_path_length",
                                                 "changed_urls",  NULL};
    SgTableOptions options = *(const SgTableOptions *)sg_table_group.defaults;
    if (steps->row_count > 0) {
        if (!sg_table_show(steps, &options, step_columns, error))
            return false;
        putchar('\n');
    }
    options.transposed = true;
    return sg_table_show(figures, &options, figure_columns, error);
}

static SgExitStatus run(void *data, char **arguments, GError **error) {
    const Settings *settings = data;
    sg_show_progress("Planning a structure for %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis =
        sg_analysis_open(arguments[0], &settings->common.analysis, error);
    g_autoptr(SgOutput) output = analysis ? sg_output_open(settings->path, error) : NULL;
    g_autoptr(SgProposedPlan) proposed =
        output ? sg_proposed_plan_new(analysis, &settings->propose, error) : NULL;
    if (!proposed || !save_plan(proposed->plan, output, error) ||
        !show_summary(proposed->steps, proposed->figures, error))
        return SG_EXIT_FAILED;
    if (proposed->steps->row_count == 0)
        sg_say("the site's structure needs no change, so %s holds no step", settings->path);
    sg_warn_of_scope(analysis);
    return SG_EXIT_DONE;
}

const SgCommand sg_propose_command = {
    .name = "propose",
    .usage = "STORE -o PLAN",
    .summary = "Propose a better structure, as a plan to edit",
    .details =
        "The plan gives pages sections by topic, hubs and a short menu, brings them within\n"
        "three clicks, and merges duplicates. It changes as little as it must. With --data,\n"
        "pages with traffic keep their addresses. Try the edited plan with whatif.\n"
        "For example: sitegraph propose site.h5 -o plan.txt",
    .topic = SG_TOPIC_RESTRUCTURE,
    .min_arguments = 1,
    .max_arguments = 1,
    .needs_output = true,
    .settings_size = sizeof(Settings),
    .groups = {{&sg_output_group, offsetof(Settings, path)},
               {&sg_propose_group, offsetof(Settings, propose)},
               SG_TABLE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_TABLE_COMMAND_GROUP(sg_speed_group, analysis)},
    .run = run,
};
