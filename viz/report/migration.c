/* The parts that compare a site with an earlier version of it. */
#include "viz/report/parts.h"
#include "viz/report/table.h"
#include "viz/wording.h"

enum { MAX_ON_PAGE_ONE = 6, MAX_MISTAKE_ROWS = 12, MAX_OTHER_ROWS = 5 };

static SgColor change_color(const SgMigration *migration, size_t row) {
    return row < migration->mistake_kinds ? SG_COLOR_ERROR : SG_COLOR_MUTED;
}

SgTopFindings *sg_top_findings_of_changes(SgFlow *flow, const SgMigration *migration) {
    const SgTable *kinds = migration->kinds;
    SgTopFindings *top_findings = sg_top_findings_new(flow, "What changed");
    if (kinds->row_count == 0)
        sg_top_findings_add(top_findings, "0", SG_COLOR_GOOD, "No difference was found.", NULL);
    for (size_t row = 0; row < MIN(kinds->row_count, MAX_ON_PAGE_ONE); row++) {
        g_autofree char *title = sg_column_title(sg_table_cells(kinds, "change")[row].text);
        g_autofree char *sentence =
            g_strdup_printf("%s. %s.", title, sg_table_cells(kinds, "meaning")[row].text);
        sg_top_findings_add(top_findings,
                            sg_whole(sg_column_number(sg_table_find(kinds, "count"), row)).text,
                            change_color(migration, row), sentence, NULL);
    }
    return top_findings;
}

static bool has_any(const SgTable *table, const char *name) {
    for (size_t row = 0; row < table->row_count; row++)
        if (sg_table_cells(table, name)[row].text && *sg_table_cells(table, name)[row].text)
            return true;
    return false;
}

static bool keeps_addresses(const SgTable *changes) {
    const SgCell *old = sg_table_cells(changes, "old_url"),
                 *new = sg_table_cells(changes, "new_url");
    for (size_t row = 0; row < changes->row_count; row++)
        if (g_strcmp0(old[row].text, new[row].text) != 0)
            return false;
    return true;
}

static void add_kind(SgFlow *flow, const SgMigration *migration, size_t row) {
    static const SgReportColumn possible[] = {
        {"old_url", "Before", .show = SG_SHOW_URL, .lines = 2},
        {"new_url", "After", .show = SG_SHOW_URL, .lines = 2},
        {"detail", "Detail", .show = SG_SHOW_DETAIL, .lines = 3},
    };
    const char *name = sg_table_cells(migration->kinds, "change")[row].text;
    g_autoptr(SgTable) changes = sg_rows_where(migration->changes, "change", name);
    SgReportColumn columns[G_N_ELEMENTS(possible) + 2] = {0};
    size_t count = 0;
    bool has_one_address = keeps_addresses(changes);
    for (size_t i = has_one_address; i < G_N_ELEMENTS(possible); i++)
        if (has_any(changes, possible[i].name))
            columns[count++] = possible[i];
    if (has_one_address && has_any(changes, "new_url"))
        columns[0].heading = "Address";
    g_autofree char *weight = migration->weight ? sg_column_title(migration->weight) : NULL;
    columns[count] = sg_weight_column(has_any(changes, "old_url") ? weight : NULL);
    g_autofree char *title = sg_column_title(name);
    g_autofree char *meaning =
        g_strconcat(sg_table_cells(migration->kinds, "meaning")[row].text, ".", NULL);
    SgShortText cases = sg_counted((double)changes->row_count, "case");
    SgHeading heading = {title, meaning, cases.text, change_color(migration, row)};
    sg_flow_table(flow, &heading, changes, columns,
                  row < migration->mistake_kinds ? MAX_MISTAKE_ROWS : MAX_OTHER_ROWS);
}

void sg_report_changes(SgFlow *flow, const SgReport *report, const SgScene *scene G_GNUC_UNUSED) {
    const SgMigration *migration = report->migration;
    if (migration->kinds->row_count == 0)
        return;
    sg_flow_heading(flow, "Changes", "Mistakes come first, with the main cases of each kind.",
                    SG_GROUP_START_HEIGHT);
    for (size_t row = 0; row < migration->kinds->row_count; row++)
        add_kind(flow, migration, row);
}

static char *change_text(double before, double after) {
    if (before == after)
        return g_strdup("none");
    if (!(before > 0) || !isfinite(after))
        return g_strdup("n/a");
    return g_strconcat(after > before ? "+" : "−", sg_percent(fabs(after / before - 1)).text, NULL);
}

void sg_report_figures_compared(SgFlow *flow, const SgReport *report,
                                const SgScene *scene G_GNUC_UNUSED) {
    static const SgReportColumn columns[] = {
        {"figure", "Figure", .width = 0},
        {"before", "Before", 80, .show = SG_SHOW_FIGURE},
        {"after", "After", 80, .show = SG_SHOW_FIGURE},
        {"change", "Change", 80, .show = SG_SHOW_FIGURE},
        {0},
    };
    const SgTable *figures = report->migration->figures;
    g_autoptr(SgTable) table = sg_table_new(0);
    for (const SgReportColumn *column = columns; column->name; column++)
        sg_table_add(table, column->name, SG_TEXT);
    for (size_t i = 0; i < figures->columns->len; i++) {
        const SgColumn *column = sg_table_at(figures, i);
        if (column->type != SG_INTEGER && column->type != SG_REAL)
            continue;
        g_autofree char *title = sg_column_title(column->name);
        g_autofree char *change =
            change_text(sg_column_number(column, 0), sg_column_number(column, 1));
        SgShortText (*format)(double) = column->type == SG_REAL ? sg_decimal : sg_whole;
        sg_table_append(table,
                        (SgCell[]){{.text = title},
                                   {.text = sg_figure_text(figures, 0, column->name, format).text},
                                   {.text = sg_figure_text(figures, 1, column->name, format).text},
                                   {.text = change}});
    }
    sg_flow_table(flow, &(SgHeading){.title = "Figures before and after"}, table, columns,
                  table->row_count);
}
