#include "viz/report/parts.h"

const char *sg_report_kind(const SgReport *report) {
    return report->migration ? "Migration report" : "Site structure report";
}

SgColor sg_severity_color(const char *severity) {
    if (g_str_equal(severity, "error"))
        return SG_ERROR_RED;
    return g_str_equal(severity, "warning") ? SG_WARNING : SG_INK_SOFT;
}

static double figure_in(const SgTable *figures, size_t row, const char *name) {
    const SgColumn *column = sg_table_find(figures, name);
    return column ? sg_column_number(column, row) : NAN;
}

double sg_report_figure(const SgReport *report, const char *name) {
    return figure_in(report->figures, 0, name);
}

SgWords sg_figure_words(const SgTable *figures, size_t row, const char *name,
                        SgWords (*words)(double value)) {
    g_autofree char *error = g_strconcat(name, "_error", NULL);
    g_autofree char *bound = g_strconcat(name, "_is_lower_bound", NULL);
    SgWords marked = {""};
    if (figure_in(figures, row, bound) == 1)
        marked = (SgWords){"≥ "};
    else if (figure_in(figures, row, error) > 0)
        marked = (SgWords){"≈ "};
    g_strlcat(marked.text, words(figure_in(figures, row, name)).text, sizeof marked.text);
    return marked;
}
