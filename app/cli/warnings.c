#include "app/cli/warnings.h"

#include "api/analysis/warnings.h"
#include "api/collect/crawl_cost.h"
#include "app/cli/terminal.h"
#include "export/table_printer.h"
#include "graph/left_out.h"
#include "viz/wording.h"

bool sg_print_left_out(SgSite *site, bool is_result, GError **error) {
    enum { MAX_SHAPES = 15 };
    g_autoptr(SgTable) table = sg_left_out_table(site, error);
    g_autofree char *totals = sg_left_out_totals(table);
    if (!totals)
        return table;
    FILE *stream = is_result ? stdout : stderr;
    sg_clear_progress();
    fflush(stdout);
    fprintf(
        stream,
        "\nLeft out of the graph: %s (--raw keeps them; --follow-actions requests action links)\n",
        totals);
    g_autoptr(SgTable) shown =
        sg_table_borrow(table, NULL, MIN(table->row_count, MAX_SHAPES), NULL);
    unsigned width = sg_terminal_width(fileno(stream));
    sg_table_print(shown, &(SgPrintOptions){SG_FORMAT_TABLE, width, width > 0, false}, stream);
    if (table->row_count > MAX_SHAPES)
        fprintf(stream, "and %s more; 'pages --nodes all --columns url,kind,shape' lists all\n",
                sg_counted((double)(table->row_count - MAX_SHAPES), "shape").text);
    return true;
}

void sg_print_crawl_work(const SgSite *site) {
    g_autofree char *requests = sg_describe_requests(site);
    if (requests)
        printf("\nRequests: %s\n", requests);
    if (site->info.rendered)
        printf("\nRendered in a browser: %s\n", site->info.rendered);
}

void sg_warn_of_crawl(const SgSite *site) {
    g_auto(GStrv) warnings = NULL;
    sg_add_crawl_warnings(site, &warnings);
    sg_say_all(warnings);
}

void sg_warn_of_scope(const SgAnalysis *analysis) {
    g_auto(GStrv) warnings = NULL;
    sg_add_scope_warnings(analysis, &warnings);
    sg_say_all(warnings);
}

void sg_warn_of_columns_and_scope(const SgAnalysis *analysis) {
    g_auto(GStrv) warnings = NULL;
    sg_add_column_warnings(analysis, &warnings);
    sg_add_scope_warnings(analysis, &warnings);
    sg_say_all(warnings);
}

void sg_warn_if_large_for_gephi(const SgAnalysis *analysis) {
    if (analysis->view->graph->edge_count > 1000000)
        sg_say("Gephi is slow above a million edges; export a smaller view with --links content, "
               "--only, --around or --group section");
}
