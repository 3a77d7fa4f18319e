#include "api/audit/auditing.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"
#include "base/error.h"
#include "graph/settings.h"
#include "viz/wording.h"

enum { NEVER = -1, PRIORITIES = 5 };

typedef struct {
    SgAuditOptions audit;
    int fail_on; /* An SgSeverity, or NEVER. */
    bool summary;
    bool priorities;
    bool expand;
} Choices;

typedef struct {
    SgTableCommandSettings common;
    Choices choices;
} Settings;

#define OPTION(...) SG_OPTION(Choices, __VA_ARGS__)

static const SgOption options[] = {
    OPTION(audit.checks, "check", "A,B,...", names, "Run only these checks"),
    OPTION(audit.skip, "skip", "A,B,...", names, "Leave these checks out"),
    OPTION(audit.depth_limit, "depth-limit", "N", positive,
           "A page beyond this many clicks is deep (default 4)"),
    OPTION(summary, "summary", NULL, flag, "A row for each check, with its advice"),
    OPTION(priorities, "priorities", NULL, flag, "The five things to fix first, a sentence each"),
    OPTION(expand, "expand", NULL, flag, "A row for each page that a finding counts"),
    OPTION(fail_on, "fail-on", "SEVERITY", choice, "Exit with status 3 on this or worse",
           .choices = sg_severity_names),
    {0},
};

static const Choices defaults = {.fail_on = NEVER};
static const SgOptionGroup group = {"Audit", options, &defaults, sizeof defaults};

/* People get the columns that fit a screen. */
static bool show(const SgFindings *findings, const Settings *settings, GError **error) {
    static const char *const finding_columns[] = {"check", "severity", "url", "detail", NULL};
    static const char *const summary_columns[] = {"check", "severity", "findings",
                                                  "pages", "advice",   NULL};
    static const char *const priority_columns[] = {"severity", "sentence", NULL};
    g_autoptr(SgTable) table = NULL;
    const char *const *columns = NULL;
    if (settings->choices.summary) {
        table = sg_findings_summary(findings);
        columns = summary_columns;
    } else if (settings->choices.priorities) {
        table = sg_findings_priorities(findings, PRIORITIES);
        columns = priority_columns;
    } else if (settings->choices.expand) {
        table = sg_findings_expanded(findings);
    } else {
        table = sg_findings_table(findings);
        columns = finding_columns;
    }
    const SgTableOptions *table_options = &settings->common.table;
    return sg_table_show(table, table_options,
                         sg_table_is_for_humans(table_options) ? columns : NULL, error);
}

static void say_what_was_skipped(const SgFindings *findings) {
    g_autoptr(GString) names = g_string_new(NULL);
    bool is_said[SG_CHECK_COUNT] = {0};
    for (SgCheckId first = 0; first < SG_CHECK_COUNT; first++) {
        const char *obstacle = sg_check_obstacle(first, findings->site);
        if (!findings->chosen[first] || !obstacle || is_said[first])
            continue;
        g_string_assign(names, sg_check_names[first]);
        for (SgCheckId check = first + 1; check < SG_CHECK_COUNT; check++) {
            if (findings->chosen[check] && sg_check_obstacle(check, findings->site) == obstacle) {
                g_string_append_printf(names, ", %s", sg_check_names[check]);
                is_said[check] = true;
            }
        }
        sg_say("not checked, as %s: %s", obstacle, names->str);
    }
}

static void say_totals(const SgFindings *findings, bool with_hint) {
    uint32_t counts[SG_SEVERITY_NOTICE + 1] = {0};
    for (guint i = 0; i < findings->findings->len; i++)
        counts[g_array_index(findings->findings, SgFinding, i).severity]++;
    sg_say("%s, %s and %s%s", sg_counted(counts[SG_SEVERITY_ERROR], "error").text,
           sg_counted(counts[SG_SEVERITY_WARNING], "warning").text,
           sg_counted(counts[SG_SEVERITY_NOTICE], "notice").text,
           with_hint && findings->findings->len > 0
               ? "; --summary gives advice, and --expand lists every page"
               : "");
}

static SgExitStatus run(void *data, char **arguments, GError **error) {
    const Settings *settings = data;
    const Choices *choices = &settings->choices;
    int table_count = choices->summary + choices->priorities + choices->expand;
    if (table_count > 1) {
        sg_fail_usage(error, "choose one of --summary, --priorities and --expand");
        return SG_EXIT_USAGE;
    }
    sg_show_progress("Auditing %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis =
        sg_analysis_open(arguments[0], &settings->common.analysis, error);
    g_autoptr(SgFindings) findings = analysis ? sg_audit(analysis, &choices->audit, error) : NULL;
    if (!findings || !show(findings, settings, error))
        return SG_EXIT_FAILED;
    fflush(stdout);
    sg_warn_of_scope(analysis);
    say_what_was_skipped(findings);
    if (sg_site_has_setting(&analysis->site->info, SG_SETTING_KEEP))
        sg_say("the store has the text of relevant pages only, so the others' text and fragments "
               "were not checked");
    if (sg_table_is_for_humans(&settings->common.table))
        say_totals(findings, table_count == 0);
    bool matches_fail_on =
        findings->findings->len > 0 &&
        (int)g_array_index(findings->findings, SgFinding, 0).severity <= choices->fail_on;
    return matches_fail_on ? SG_EXIT_FAIL_ON : SG_EXIT_DONE;
}

const SgCommand sg_audit_command = {
    .name = "audit",
    .usage = "STORE",
    .summary = "Find broken links, duplicates and badly linked pages",
    .details = "For example: sitegraph audit site.h5 --summary\n"
               "             sitegraph audit site.h5 --check broken-link --expand -o broken.csv",
    .topic = SG_TOPIC_RESTRUCTURE,
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(Settings),
    .groups = {{&group, offsetof(Settings, choices)},
               SG_TABLE_COMMAND_GROUP(sg_table_group, table),
               SG_TABLE_COMMAND_GROUP(sg_table_output_group, table),
               SG_TABLE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_TABLE_COMMAND_GROUP(sg_threads_group, analysis.threads)},
    .run = run,
};
