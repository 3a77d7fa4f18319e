/* What the audit found. */
#include "viz/report/parts.h"
#include "viz/report/table.h"
#include "viz/wording.h"

enum { MAX_ERROR_ROWS = 8, MAX_OTHER_ROWS = 4 };

static void add_check(SgFlow *flow, const SgReport *report, size_t row) {
    g_autofree char *weight = report->weight ? sg_column_title(report->weight) : NULL;
    const SgReportColumn columns[] = {
        {"url", weight ? "Address" : NULL, 190, SG_SHOW_URL, .lines = 2},
        {"detail", "Finding", .show = SG_SHOW_DETAIL, .lines = 3},
        sg_weight_column(weight),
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
    const char *why = sg_table_cells(checks, "why")[row].text;
    g_autofree char *words =
        g_strconcat(why ? why : "", " ", sg_table_cells(checks, "advice")[row].text, NULL);
    g_autofree char *advice = sg_with_quotes(g_strchug(words));
    sg_flow_subheading(flow, title, count_text, sg_severity_color(severity), advice);
    sg_flow_table(flow, findings, columns,
                  g_str_equal(severity, "error") ? MAX_ERROR_ROWS : MAX_OTHER_ROWS);
}

/* A new text: the checks that were skipped for `reason`, or with NULL those that found nothing. */
static char *list_checks(const SgTable *checks, const char *reason) {
    const SgCell *names = sg_table_cells(checks, "check");
    const SgCell *counts = sg_table_cells(checks, "findings");
    const SgCell *reasons = sg_table_cells(checks, "skipped");
    GString *list = g_string_new("");
    for (size_t row = 0; row < checks->row_count; row++) {
        if (g_strcmp0(reasons[row].text, reason) != 0 || counts[row].integer > 0)
            continue;
        g_autofree char *name = sg_name_in_words(names[row].text);
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", name);
    }
    return g_string_free(list, FALSE);
}

/* So that a check that could not run is not taken for one that found nothing. */
static void add_checks_without_findings(SgFlow *flow, const SgTable *checks) {
    flow->y += SG_BODY_SIZE;
    g_autofree char *clean = list_checks(checks, NULL);
    if (*clean)
        sg_flow_definition(flow, "None found", clean);
    const SgCell *reasons = sg_table_cells(checks, "skipped");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 0; row < checks->row_count; row++) {
        const char *reason = reasons[row].text;
        if (!reason || !g_hash_table_add(seen, (char *)reason))
            continue;
        g_autofree char *names = list_checks(checks, reason);
        g_autofree char *text = g_strdup_printf("%s (%s)", names, reason);
        sg_flow_definition(flow, g_hash_table_size(seen) == 1 ? "Not checked" : "", text);
    }
}

/* In the order of their most urgent findings. */
static void add_checks_with_findings(SgFlow *flow, const SgReport *report) {
    g_autoptr(GHashTable) rows_left = g_hash_table_new(g_str_hash, g_str_equal);
    const SgCell *names = sg_table_cells(report->checks, "check");
    for (size_t row = 0; row < report->checks->row_count; row++)
        g_hash_table_insert(rows_left, (char *)names[row].text, GSIZE_TO_POINTER(row));
    names = sg_table_cells(report->findings, "check");
    void *row;
    for (size_t i = 0; i < report->findings->row_count; i++)
        if (g_hash_table_steal_extended(rows_left, names[i].text, NULL, &row))
            add_check(flow, report, GPOINTER_TO_SIZE(row));
}

void sg_report_findings(SgFlow *flow, const SgReport *report, const SgScene *scene) {
    if (!report->findings)
        return;
    size_t count = report->findings->row_count;
    const char *unfiltered = scene->map->scope ? " covers the whole site, and" : "";
    g_autofree char *intro = g_strdup_printf(
        "The audit%s has %s. Errors are broken now, warnings cost visitors or rank, and notices "
        "are chances to improve. Here are the worst cases of each kind.",
        report->is_filtered ? " of the chosen addresses" : unfiltered,
        sg_counted((double)count, "finding").text);
    sg_flow_heading(flow, "Findings", count > 0 ? intro : NULL, SG_TABLE_START_HEIGHT);
    add_checks_with_findings(flow, report);
    add_checks_without_findings(flow, report->checks);
}
