/* The input is a site, with a form feed before each path and its HTTP response. It is classified,
 * given roles and sections, and audited, and gets suggestions and a proposal. */
#include "api/audit/auditing.h"
#include "api/audit/suggesting.h"
#include "api/migration/proposal.h"
#include "crawl/archive/archive.h"

#include <string.h>

static GString *warc_of(const char *text) {
    GString *warc = g_string_new(NULL);
    g_auto(GStrv) pages = g_strsplit(text, "\f", -1);
    for (char **page = pages; *page; page++) {
        char *response = strchr(*page, '\n');
        if (!response)
            continue;
        *response++ = '\0';
        g_string_append_printf(warc,
                               "WARC/1.0\r\nWARC-Type: response\r\n"
                               "WARC-Target-URI: https://s.test/%s\r\n"
                               "Content-Type: application/http; msgtype=response\r\n"
                               "Content-Length: %zu\r\n\r\n%s\r\n\r\n",
                               *page, strlen(response), response);
    }
    return warc;
}

static void check_and_free(SgTable *table) {
    for (size_t i = 0; table && i < table->columns->len; i++) {
        const SgColumn *column = sg_table_at(table, i);
        for (size_t row = 0; column->type == SG_TEXT && row < table->row_count; row++)
            g_assert_true(!column->cells[row].text ||
                          g_utf8_validate(column->cells[row].text, -1, NULL));
    }
    sg_table_free(table);
}

static void analyze(SgSite *site) {
    SgAnalysisOptions options = {.threads = 1};
    g_autoptr(SgAnalysis) analysis = sg_analysis_new(site, &options, NULL);
    g_assert_nonnull(analysis);
    const char *const columns[] = {"role", "section", "description", "h1", "language", NULL};
    check_and_free(sg_analysis_nodes(analysis, columns, NULL));
    g_autoptr(SgFindings) findings = sg_audit(analysis, &(SgAuditOptions){0}, NULL);
    g_assert_nonnull(findings);
    check_and_free(sg_findings_table(findings));
    uint32_t pages_read = 0;
    check_and_free(sg_main_topic_suggestions(analysis, &pages_read, NULL));
    check_and_free(sg_proposal_table(analysis, &(SgProposeOptions){0}, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    g_autoptr(GString) warc = warc_of(text);
    if (warc->len == 0)
        return -1;
    g_autoptr(SgInput) input = sg_input_new(fmemopen(warc->str, warc->len, "r"), "input");
    SgImportOptions options = {.threads = 1};
    g_autoptr(SgArchive) archive = sg_archive_new(&options, g_get_tmp_dir(), NULL);
    g_assert_true(sg_archive_read(archive, input, sg_archive_format(input), NULL));
    SgSite *site = sg_archive_finish(archive, "input", NULL);
    if (site)
        analyze(site);
    return 0;
}
