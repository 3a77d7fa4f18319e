/* What the audit found, and the links that it suggests. */
#include "viz/report/parts.h"
#include "viz/report/table.h"
#include "viz/wording.h"

enum { MAX_ERROR_ROWS = 8, MAX_OTHER_ROWS = 4 };

static void add_check(SgFlow *flow, const SgReport *report, size_t row) {
    static const SgReportColumn columns[] = {
        {"url", NULL, 190, SG_SHOW_URL, .lines = 2},
        {"detail", .show = SG_SHOW_DETAIL, .lines = 3},
        {0},
    };
    const SgTable *checks = report->checks;
    const char *check = sg_table_cells(checks, "check")[row].text;
    const char *severity = sg_table_cells(checks, "severity")[row].text;
    g_autoptr(SgTable) findings = sg_rows_where(report->findings, "check", check);
    double pages = sg_column_number(sg_table_find(checks, "pages"), row);
    g_autofree char *title = sg_column_title(check);
    g_autofree char *count_text = g_strdup_printf(
        "%s · %s · %s affected", severity, sg_counted((double)findings->row_count, "finding").text,
        sg_counted(pages, "page").text);
    g_autofree char *advice = sg_with_quotes(sg_table_cells(checks, "advice")[row].text);
    sg_flow_subheading(flow, title, count_text, sg_severity_color(severity), advice);
    sg_flow_table(flow, findings, columns,
                  g_str_equal(severity, "error") ? MAX_ERROR_ROWS : MAX_OTHER_ROWS);
}

/* So that a check that could not run is not taken for one that found nothing. */
static void add_checks_without_findings(SgFlow *flow, const SgTable *checks) {
    const SgCell *names = sg_table_cells(checks, "check");
    const SgCell *counts = sg_table_cells(checks, "findings");
    const SgCell *reasons = sg_table_cells(checks, "skipped");
    g_autoptr(GString) clean = g_string_new("");
    g_autoptr(GString) skipped = g_string_new("");
    for (size_t row = 0; row < checks->row_count; row++) {
        g_autofree char *name = g_strdelimit(g_strdup(names[row].text), "-", ' ');
        if (reasons[row].text)
            g_string_append_printf(skipped, "%s%s (%s)", skipped->len ? "; " : "", name,
                                   reasons[row].text);
        else if (counts[row].integer == 0)
            g_string_append_printf(clean, "%s%s", clean->len ? ", " : "", name);
    }
    flow->y += SG_BODY_SIZE;
    if (clean->len > 0)
        sg_flow_definition(flow, "None found", clean->str);
    if (skipped->len > 0)
        sg_flow_definition(flow, "Not checked", skipped->str);
}

void sg_report_findings(SgFlow *flow, const SgReport *report, const SgScene *scene) {
    if (!report->findings)
        return;
    size_t count = report->findings->row_count;
    const char *unfiltered = scene->map->scope ? " covers the whole site, and" : "";
    g_autofree char *intro =
        g_strdup_printf("The audit%s has %s. Here are the worst cases of each kind.",
                        report->is_filtered ? " of the chosen addresses" : unfiltered,
                        sg_counted((double)count, "finding").text);
    sg_flow_heading(flow, "Findings", count > 0 ? intro : NULL, SG_TABLE_START_HEIGHT);
    const SgCell *severities = sg_table_cells(report->checks, "severity");
    const SgCell *counts = sg_table_cells(report->checks, "findings");
    for (const char *const *severity = (const char *[]){"error", "warning", "notice", NULL};
         *severity; severity++)
        for (size_t row = 0; row < report->checks->row_count; row++)
            if (counts[row].integer > 0 && g_str_equal(severities[row].text, *severity))
                add_check(flow, report, row);
    add_checks_without_findings(flow, report->checks);
}

void sg_report_suggestions(SgFlow *flow, const SgReport *report,
                           const SgScene *scene G_GNUC_UNUSED) {
    static const SgReportColumn columns[] = {
        {"source", "On this page", .show = SG_SHOW_URL, .lines = 2},
        {"target", "Add a link to", .show = SG_SHOW_URL, .lines = 2},
        {"old_depth", "Depth", .width = 28},
        {"new_depth", "After", .width = 24},
        {"pages", "Pages nearer", .width = 56},
        {"gain", "Clicks saved", .width = 52},
        {0},
    };
    const SgTable *links = report->suggestions;
    if (!links || links->row_count == 0)
        return;
    sg_flow_heading(flow, "Suggested links",
                    "These new links between related pages would do most to bring the site nearer "
                    "to its start page. Add them in this order: the figures of each assume those "
                    "above it.",
                    20 + 30.0 * (double)links->row_count);
    sg_flow_table(flow, links, columns, links->row_count);
}
