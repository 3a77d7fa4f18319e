#include "api/analysis/click_path.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"

static SgExitStatus run(void *data, char **arguments, GError **error) {
    const SgTableCommandSettings *settings = data;
    const char *from = arguments[2] ? arguments[1] : NULL;
    const char *to = arguments[2] ? arguments[2] : arguments[1];
    sg_show_progress("Finding the path in %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis = sg_analysis_open(arguments[0], &settings->analysis, error);
    g_autoptr(SgTable) path = analysis ? sg_click_path(analysis, from, to, error) : NULL;
    bool is_shown = path && sg_table_show(path, &settings->table, NULL, error);
    if (analysis)
        sg_warn_of_scope(analysis);
    return is_shown ? SG_EXIT_DONE : SG_EXIT_FAILED;
}

const SgCommand sg_path_command = {
    .name = "path",
    .usage = "STORE [FROM] TO",
    .summary = "Show the shortest click path between two pages",
    .details = "FROM and TO are URLs or paths. FROM is the start page unless given.\n"
               "For example: sitegraph path site.h5 /news/ /contact/ --links content",
    .topic = SG_TOPIC_MEASURE,
    .min_arguments = 2,
    .max_arguments = 3,
    .settings_size = sizeof(SgTableCommandSettings),
    .groups = {SG_TABLE_COMMAND_GROUPS},
    .run = run,
};
