/* What the audit found. */
#include "viz/report/parts.h"
#include "viz/report/table.h"
#include "viz/wording.h"

enum { MAX_ERROR_ROWS = SG_REPORT_MAX_CASES, MAX_OTHER_ROWS = 4 };

/* A new text, such as "2 warnings, 1 notice · 6 pages affected", which adds up to page one's
 * counts. */
static char *count_findings(const SgTable *findings, double pages) {
    GString *text = g_string_new("");
    for (const char *const *name = (const char *[]){"error", "warning", "notice", NULL}; *name;
         name++) {
        g_autoptr(SgTable) own = sg_rows_where(findings, "severity", *name);
        if (own->row_count > 0)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "",
                                   sg_counted((double)own->row_count, *name).text);
    }
    g_string_append_printf(text, " · %s affected", sg_counted(pages, "page").text);
    return g_string_free(text, FALSE);
}

/* Findings that are milder than their heading say so. */
static void mark_other_severities(SgTable *findings, const char *severity) {
    const SgCell *severities = sg_table_cells(findings, "severity");
    SgCell *details = sg_table_find(findings, "detail")->cells;
    for (size_t row = 0; row < MIN(findings->row_count, MAX_ERROR_ROWS + 1); row++) {
        if (g_str_equal(severities[row].text, severity))
            continue;
        g_autofree char *name = sg_column_title(severities[row].text);
        g_autofree char *marked = g_strdup_printf("%s. %s", name, details[row].text);
        details[row].text = sg_table_keep(findings, marked);
    }
}

static void add_check(SgFlow *flow, const SgReport *report, size_t row) {
    g_autofree char *weight = report->weight ? sg_column_title(report->weight) : NULL;
    const SgReportColumn columns[] = {
        {"url", weight ? "Address" : NULL, 170, SG_SHOW_URL, .lines = 3},
        {"detail", "Finding", .show = SG_SHOW_LINES, .lines = 3},
        sg_weight_column(weight),
        {0},
    };
    const SgTable *checks = report->checks;
    const char *check = sg_table_cells(checks, "check")[row].text;
    const char *severity = sg_table_cells(checks, "severity")[row].text;
    g_autoptr(SgTable) findings = sg_rows_where(report->findings, "check", check);
    double pages = sg_column_number(sg_table_find(checks, "pages"), row);
    g_autofree char *title = sg_column_title(check);
    g_autofree char *count_text = count_findings(findings, pages);
    mark_other_severities(findings, severity);
    const char *why = sg_table_cells(checks, "why")[row].text;
    g_autofree char *words =
        g_strconcat(why ? why : "", " ", sg_table_cells(checks, "advice")[row].text, NULL);
    g_autofree char *advice = sg_with_quotes(g_strchug(words));
    SgHeading heading = {title, advice, count_text, sg_severity_color(severity)};
    sg_flow_table(flow, &heading, findings, columns,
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

/* The errors and warnings of page one keep its order, and the others that of the findings. */
static void add_checks_with_findings(SgFlow *flow, const SgReport *report) {
    g_autoptr(GHashTable) rows_left = g_hash_table_new(g_str_hash, g_str_equal);
    const SgCell *names = sg_table_cells(report->checks, "check");
    for (size_t row = 0; row < report->checks->row_count; row++)
        g_hash_table_insert(rows_left, (char *)names[row].text, GSIZE_TO_POINTER(row));
    const SgTable *const orders[] = {report->priorities, report->findings};
    for (size_t k = 0; k < G_N_ELEMENTS(orders); k++) {
        names = sg_table_cells(orders[k], "check");
        const SgCell *severities = sg_table_cells(orders[k], "severity");
        void *row;
        for (size_t i = 0; i < orders[k]->row_count; i++)
            if ((orders[k] == report->findings || !g_str_equal(severities[i].text, "notice")) &&
                g_hash_table_steal_extended(rows_left, names[i].text, NULL, &row))
                add_check(flow, report, GPOINTER_TO_SIZE(row));
    }
}

void sg_report_findings(SgFlow *flow, const SgReport *report, const SgScene *scene) {
    if (!report->findings)
        return;
    size_t count = report->findings->row_count;
    const char *unfiltered = scene->map->scope ? " covers the whole site, and" : "";
    g_autoptr(GString) intro = g_string_new(NULL);
    g_string_printf(
        intro,
        "The audit%s has %s. Errors are broken now, warnings cost visitors or rank, and notices "
        "are chances to improve. Here are the worst cases of each kind.",
        report->is_filtered ? " of the chosen addresses" : unfiltered,
        sg_counted((double)count, "finding").text);
    if (report->workbook)
        g_string_append_printf(intro, " The workbook %s lists the tasks page by page.",
                               report->workbook);
    sg_flow_heading(flow, "Findings", count > 0 ? intro->str : NULL,
                    count > 0 ? SG_GROUP_START_HEIGHT : SG_TABLE_START_HEIGHT);
    add_checks_with_findings(flow, report);
    add_checks_without_findings(flow, report->checks);
}
