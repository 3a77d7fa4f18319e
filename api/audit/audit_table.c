#include "api/audit/audit_table.h"

#include "base/error.h"
#include "base/strv.h"
#include "graph/settings.h"

#define OPTION(...) SG_OPTION(SgAuditTableOptions, __VA_ARGS__)

static const SgOption audit_options[] = {
    OPTION(audit.checks, "check", "A,B,...", names, "Run only these checks"),
    OPTION(audit.skip, "skip", "A,B,...", names, "Leave these checks out"),
    OPTION(audit.depth_limit, "depth-limit", "N", positive,
           "A page beyond this many clicks is deep (default 4)"),
    OPTION(summary, "summary", NULL, flag, "A row for each check, with its advice"),
    OPTION(priorities, "priorities", NULL, flag, "The things to fix first, a sentence each"),
    OPTION(expand, "expand", NULL, flag, "A row for each page that a finding counts"),
    {0},
};

const SgOptionGroup sg_audit_table_group = {.title = "Audit", .options = audit_options};

bool sg_audit_table_check(const SgAuditTableOptions *options, GError **error) {
    return options->summary + options->priorities + options->expand <= 1 ||
           sg_fail_usage(error, "choose one of `summary`, `priorities` and `expand`");
}

SgTable *sg_audit_table(const SgFindings *findings, const SgAuditTableOptions *options) {
    if (options->summary)
        return sg_findings_summary(findings);
    if (options->priorities)
        return sg_findings_priorities(findings, SG_PRIORITY_COUNT);
    return options->expand ? sg_findings_expanded(findings) : sg_findings_table(findings);
}

/* One sentence for all the checks that were skipped for the same reason. */
static void add_skipped_checks(const SgFindings *findings, char ***warnings) {
    g_autoptr(GString) names = g_string_new(NULL);
    bool is_listed[SG_CHECK_COUNT] = {0};
    for (SgCheckId first = 0; first < SG_CHECK_COUNT; first++) {
        const char *obstacle = sg_check_obstacle(first, findings->site);
        /* No folder or archive has response times, so that goes without saying. */
        if (sg_checks[first].needs & SG_NEEDS_TIMES)
            continue;
        if (!findings->chosen[first] || !obstacle || is_listed[first])
            continue;
        g_string_assign(names, sg_check_names[first]);
        for (SgCheckId check = first + 1; check < SG_CHECK_COUNT; check++) {
            if (findings->chosen[check] && sg_check_obstacle(check, findings->site) == obstacle) {
                g_string_append_printf(names, ", %s", sg_check_names[check]);
                is_listed[check] = true;
            }
        }
        sg_strv_take(warnings, g_strdup_printf("not checked, as %s: %s", obstacle, names->str));
    }
}

void sg_add_audit_warnings(const SgFindings *findings, char ***warnings) {
    add_skipped_checks(findings, warnings);
    if (sg_site_has_setting(&findings->site->info, SG_SETTING_KEEP))
        sg_strv_take(warnings, g_strdup("the store has the text of relevant pages only, so the "
                                        "others' text and fragments were not checked"));
}
