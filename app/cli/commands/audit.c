#include "api/audit/audit_table.h"
#include "app/cli/table_command.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"
#include "viz/wording.h"

enum { NEVER = -1 };

typedef struct {
    SgTableCommandSettings common;
    SgAuditTableOptions audit;
    int fail_on; /* An SgSeverity, or NEVER. */
} Settings;

static const SgOption fail_on_options[] = {
    {"fail-on", "SEVERITY", &sg_choice_option, .help = "Exit with status 3 on this or worse",
     .choices = sg_severity_names},
    {0},
};

static const int default_fail_on = NEVER;
static const SgOptionGroup fail_on_group = {"Audit", fail_on_options, &default_fail_on,
                                            sizeof default_fail_on};

/* People get the columns that fit a screen. NULL stands for all. */
static const char *const *screen_columns(const SgAuditTableOptions *options, bool has_weights) {
    static const char *const weighed_columns[] = {"check", "severity", "weight",
                                                  "url",   "detail",   NULL};
    static const char *const finding_columns[] = {"check", "severity", "url", "detail", NULL};
    static const char *const summary_columns[] = {"check", "severity", "findings",
                                                  "pages", "advice",   NULL};
    static const char *const priority_columns[] = {"severity", "sentence", NULL};
    if (options->summary)
        return summary_columns;
    if (options->priorities)
        return priority_columns;
    return options->expand ? NULL : has_weights ? weighed_columns : finding_columns;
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
    const SgAuditTableOptions *options = &settings->audit;
    if (!sg_audit_table_check(options, error))
        return SG_EXIT_USAGE;
    sg_show_progress("Auditing %s", arguments[0]);
    g_autoptr(SgAnalysis) analysis =
        sg_analysis_open(arguments[0], &settings->common.analysis, error);
    g_autoptr(SgFindings) findings = analysis ? sg_audit(analysis, &options->audit, error) : NULL;
    g_autoptr(SgTable) table = findings ? sg_audit_table(findings, options) : NULL;
    bool is_for_humans = sg_table_is_for_humans(&settings->common.table);
    if (!table ||
        !sg_table_show(table, &settings->common.table,
                       is_for_humans ? screen_columns(options, findings->weights) : NULL, error))
        return SG_EXIT_FAILED;
    sg_warn_of_scope(analysis);
    g_auto(GStrv) warnings = NULL;
    sg_add_audit_warnings(findings, &warnings);
    sg_say_all(warnings);
    if (is_for_humans)
        say_totals(findings, !options->summary && !options->priorities && !options->expand);
    bool matches_fail_on =
        findings->findings->len > 0 &&
        (int)g_array_index(findings->findings, SgFinding, 0).severity <= settings->fail_on;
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
    .groups = {{&sg_audit_table_group, offsetof(Settings, audit)},
               {&fail_on_group, offsetof(Settings, fail_on)},
               SG_TABLE_COMMAND_GROUP(sg_table_group, table),
               SG_TABLE_COMMAND_GROUP(sg_table_output_group, table),
               SG_TABLE_COMMAND_GROUP(sg_scope_group, analysis),
               SG_TABLE_COMMAND_GROUP(sg_threads_group, analysis.threads)},
    .run = run,
};
