#include "viz/report/parts.h"

const char *sg_report_kind(const SgReport *report) {
    return report->migration ? "Migration report" : "Site structure report";
}

SgColor sg_severity_color(const char *severity) {
    if (g_str_equal(severity, "error"))
        return SG_COLOR_ERROR;
    return g_str_equal(severity, "warning") ? SG_COLOR_WARNING : SG_COLOR_MUTED;
}

static double figure_in(const SgTable *figures, size_t row, const char *name) {
    const SgColumn *column = figures ? sg_table_find(figures, name) : NULL;
    return column ? sg_column_number(column, row) : NAN;
}

double sg_report_figure(const SgReport *report, const char *name) {
    return figure_in(report->figures, 0, name);
}

double sg_headline_figure(const SgReport *report, const char *name) {
    return figure_in(report->headline, 0, name);
}

SgShortText sg_figure_text(const SgTable *figures, size_t row, const char *name,
                           SgShortText (*format)(double value)) {
    g_autofree char *error = g_strconcat(name, "_error", NULL);
    g_autofree char *bound = g_strconcat(name, "_is_lower_bound", NULL);
    SgShortText marked = {""};
    if (figure_in(figures, row, bound) == 1)
        marked = (SgShortText){"≥ "};
    else if (figure_in(figures, row, error) > 0)
        marked = (SgShortText){"≈ "};
    g_strlcat(marked.text, format(figure_in(figures, row, name)).text, sizeof marked.text);
    return marked;
}
