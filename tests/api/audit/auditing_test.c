#include "api/audit/auditing.h"
#include "export/table_printer.h"
#include "graph/site_builder.h"

/* As an edge list gives it: labels, and no titles, sources or start page. */
static SgSite *imported_site(void) {
    g_autoptr(SgSiteBuilder) builder = sg_site_builder_new();
    for (const char *const *label = (const char *[]){"a", "b", "c", "d", NULL}; *label; label++)
        sg_site_builder_record(builder, sg_site_builder_url(builder, *label))->kind = SG_URL_PAGE;
    const SgLink links[] = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {2, 1}, {2, 3}};
    g_array_append_vals(builder->links, links, G_N_ELEMENTS(links));
    SgSite *site = sg_site_builder_finish(builder, NULL, 0, true);
    site->info.name = g_strdup("edges.csv");
    return site;
}

static char *findings_file(SgSite *site, const SgAnalysisOptions *options) {
    g_autoptr(SgAnalysis) analysis = sg_analysis_new(site, options, NULL);
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    g_autoptr(SgFindings) findings = sg_audit(analysis, &(SgAuditOptions){0}, NULL);
    g_autoptr(SgTable) table = sg_findings_table(findings);
    sg_table_print(table, &(SgPrintOptions){.format = SG_FORMAT_CSV}, stream);
    g_assert_cmpint(fclose(stream), ==, 0);
    return text;
}

static void test_an_imported_graph_is_judged_by_its_links_alone(void) {
    g_autofree char *text = findings_file(imported_site(), &(SgAnalysisOptions){0});
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, 3);
    g_assert_true(g_str_has_prefix(lines[1], "orphan,warning,a,"));
    g_assert_true(g_str_has_prefix(lines[2], "dead-end,warning,d,"));
}

static void test_the_view_does_not_change_the_findings(void) {
    g_autofree char *whole = findings_file(imported_site(), &(SgAnalysisOptions){0});
    g_autofree char *cut = findings_file(imported_site(), &(SgAnalysisOptions){.only = "[bc]"});
    g_autofree char *grouped =
        findings_file(imported_site(), &(SgAnalysisOptions){.group = SG_GROUP_SECTION});
    g_assert_cmpstr(cut, ==, whole);
    g_assert_cmpstr(grouped, ==, whole);
}

static void test_passing_faults_are_no_broken_links(void) {
    g_autoptr(SgSiteBuilder) builder = sg_site_builder_new();
    sg_site_builder_record(builder, sg_site_builder_url(builder, "/"))->kind = SG_URL_PAGE;
    const char *const urls[] = {"/500", "/429"};
    for (size_t i = 0; i < G_N_ELEMENTS(urls); i++) {
        SgLink link = {.target = sg_site_builder_url(builder, urls[i])};
        SgUrlRecord *record = sg_site_builder_record(builder, link.target);
        record->kind = SG_URL_BROKEN;
        record->flags = SG_URL_UNREACHED;
        record->status = g_ascii_strtoull(urls[i] + 1, NULL, 10);
        g_array_append_val(builder->links, link);
    }
    SgSite *site = sg_site_builder_finish(builder, (uint32_t[]){0}, 1, false);
    g_autofree char *text = findings_file(site, &(SgAnalysisOptions){0});
    g_assert_nonnull(strstr(text, "unverified-link,warning,/500,"));
    g_assert_nonnull(strstr(text, "unverified-link,notice,/429,"));
    g_assert_null(strstr(text, "broken-link"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/auditing/imported", test_an_imported_graph_is_judged_by_its_links_alone);
    g_test_add_func("/auditing/view", test_the_view_does_not_change_the_findings);
    g_test_add_func("/auditing/passing", test_passing_faults_are_no_broken_links);
    return g_test_run();
}
