#include "api/outputs/report_findings.h"

#include "base/error.h"
#include "viz/report/report.h"
#include "viz/wording.h"

SgTable *sg_report_checks_table(const SgFindings *findings) {
    SgTable *table = sg_findings_summary(findings);
    const SgCell *names = sg_table_cells(table, "check");
    SgCell *reasons = sg_table_add(table, "why", SG_TEXT);
    for (size_t row = 0; row < table->row_count; row++)
        reasons[row].text =
            sg_checks[sg_choose("check", names[row].text, sg_check_names, NULL)].why;
    return table;
}

/* Where `text` has `separator` and then the whole of `url` or its path; or NULL. */
static const char *find_page(const char *text, const char *separator, const char *url) {
    const char *scheme_end = strstr(url, "://");
    const char *path = scheme_end ? strchr(scheme_end + strlen("://"), '/') : NULL;
    for (const char *at = strstr(text, separator); at; at = strstr(at + 1, separator)) {
        const char *name = at + strlen(separator);
        if (g_str_has_prefix(name, url) || (path && g_str_has_prefix(name, path)))
            return at;
    }
    return NULL;
}

/* A detail is a statement and then its related pages: "linked from 2 pages: /a (Text), /b". */
static char *detail_in_lines(const SgFindings *findings, const SgFinding *finding) {
    uint32_t max_pages = finding->severity == SG_SEVERITY_ERROR ? 4 : 2;
    max_pages += finding->related_count == max_pages + 1;
    g_autofree char *detail = sg_printable(finding->detail);
    GString *lines = g_string_new(NULL);
    const char *rest = detail;
    for (uint32_t i = 0; finding->related_count > 1 && i < finding->related_count; i++) {
        uint32_t url = g_array_index(findings->related, SgRelated, finding->first_related + i).url;
        const char *separator = i == 0 ? ": " : ", ";
        const char *end = find_page(rest, separator, findings->site->urls[url].url);
        if (!end)
            break;
        g_string_append_len(lines, rest, end - rest);
        if (i == max_pages) {
            g_string_append_printf(lines, "\nand %s more",
                                   sg_whole(finding->related_count - i).text);
            rest = "";
            break;
        }
        g_string_append(lines, i == 0 ? ":\n• " : "\n• ");
        rest = end + strlen(separator);
    }
    g_string_append(lines, rest);
    lines->str[0] = g_ascii_toupper(lines->str[0]);
    return g_string_free(lines, FALSE);
}

SgTable *sg_report_findings_table(const SgFindings *findings) {
    SgTable *table = sg_findings_table(findings);
    SgCell *details = sg_table_find(table, "detail")->cells;
    size_t seen[SG_CHECK_COUNT] = {0};
    for (size_t row = 0; row < table->row_count; row++) {
        const SgFinding *finding = &g_array_index(findings->findings, SgFinding, row);
        if (seen[finding->check]++ > SG_REPORT_MAX_CASES)
            continue;
        g_autofree char *detail = detail_in_lines(findings, finding);
        details[row].text = sg_table_keep(table, detail);
    }
    return table;
}
