#include "api/audit/suggesting.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"

typedef struct {
    SgTableCommandSettings common;
    SgSuggestOptions suggest;
} Settings;

static const char *why_none(const SgSuggestOptions *options) {
    if (options->to)
        return "no page that lacks a link to it has its title, or the words that link to it";
    return sg_suggests_by_topic(options)
               ? "no page's text clearly names a page that it does not link to"
               : "no new link between related pages would save more than one click";
}

static SgExitStatus run(void *data, char **arguments, GError **error) {
    static const char *const by_depth[] = {"source",    "target",    "gain", "pages",
                                           "old_depth", "new_depth", NULL};
    static const char *const by_topic[] = {"source", "target", "anchor", "score", "passage", NULL};
    const Settings *settings = data;
    const SgTableOptions *options = &settings->common.table;
    sg_show_progress("Trying new links in %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis =
        sg_analysis_open(arguments[0], &settings->common.analysis, error);
    g_autoptr(SgTable) table =
        analysis ? sg_suggest(analysis, arguments[0], &settings->suggest, options->limit, error)
                 : NULL;
    bool is_for_humans = sg_table_is_for_humans(options);
    const char *const *columns = sg_suggests_by_topic(&settings->suggest) ? by_topic : by_depth;
    if (!table || !sg_table_show(table, options, is_for_humans ? columns : NULL, error))
        return SG_EXIT_FAILED;
    if (table->row_count == 0 && options->limit > 0 && is_for_humans)
        sg_say("%s", why_none(&settings->suggest));
    sg_warn_of_scope(analysis);
    return SG_EXIT_DONE;
}

const SgCommand sg_suggest_command = {
    .name = "suggest",
    .usage = "STORE",
    .summary = "Suggest new links: to save clicks, or in the text",
    .details =
        "By depth, the gain is the clicks saved over all pages, once the links above it are\n"
        "added. By topic, the anchor is words that stand unlinked in the source's text.\n"
        "It finds ten links by depth and up to 50 by topic, or --limit N.\n"
        "For example: sitegraph suggest site.h5 --by topic",
    .topic = SG_TOPIC_RESTRUCTURE,
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(Settings),
    .groups = {{&sg_suggest_group, offsetof(Settings, suggest)},
               SG_TABLE_COMMAND_GROUP(sg_table_group, table),
               SG_TABLE_COMMAND_GROUP(sg_table_output_group, table),
               SG_TABLE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_TABLE_COMMAND_GROUP(sg_threads_group, analysis.threads)},
    .run = run,
};
