/* Where the user's patterns match. */
#include "viz/report/parts.h"
#include "viz/report/table.h"
#include "viz/wording.h"

/* The rows are shared among the patterns that match. */
enum { TOTAL_ROWS = 60, MIN_ROWS = 3, MAX_ROWS = 15 };

static void add_pattern(SgFlow *flow, const SgReport *report, size_t row, size_t max_rows) {
    static const SgReportColumn columns[] = {
        {"url", NULL, 160, SG_SHOW_URL, .lines = 2},
        {"text", .lines = 3},
        {0},
    };
    const char *name = sg_table_cells(report->patterns, "pattern")[row].text;
    g_autoptr(SgTable) matches = sg_rows_where(report->matches, "pattern", name);
    double pages = sg_column_number(sg_table_find(report->patterns, "pages"), row);
    g_autofree char *count_text =
        g_strdup_printf("%s on %s", sg_counted((double)matches->row_count, "passage").text,
                        sg_counted(pages, "page").text);
    SgHeading heading = {name, NULL, count_text, SG_COLOR_ACCENT};
    sg_flow_table(flow, &heading, matches, columns, max_rows);
}

void sg_report_matches(SgFlow *flow, const SgReport *report, const SgScene *scene G_GNUC_UNUSED) {
    if (!report->patterns)
        return;
    const SgCell *names = sg_table_cells(report->patterns, "pattern");
    const SgCell *pages = sg_table_cells(report->patterns, "pages");
    g_autoptr(GString) unmatched = g_string_new("");
    size_t matched = 0;
    for (size_t row = 0; row < report->patterns->row_count; row++) {
        matched += pages[row].integer > 0;
        if (pages[row].integer == 0)
            g_string_append_printf(unmatched, "%s%s", unmatched->len ? ", " : "", names[row].text);
    }
    sg_flow_heading(flow, "Pattern matches",
                    "Here are the first passages that each pattern matches.",
                    SG_GROUP_START_HEIGHT);
    for (size_t row = 0; matched > 0 && row < report->patterns->row_count; row++)
        if (pages[row].integer > 0)
            add_pattern(flow, report, row, CLAMP(TOTAL_ROWS / matched, MIN_ROWS, MAX_ROWS));
    flow->y += SG_BODY_SIZE;
    if (unmatched->len > 0)
        sg_flow_definition(flow, "No match", unmatched->str);
}
