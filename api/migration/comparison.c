#include "api/migration/comparison.h"

#include "api/migration/change_filter.h"
#include "restructure/diff/pair_versions.h"

SgComparison *sg_comparison_new(SgAnalysis *old, SgAnalysis *new, bool is_planned, GError **error) {
    g_autoptr(SgComparison) comparison = g_new(SgComparison, 1);
    SgPairingOptions options = {.is_planned = is_planned, .threads = new->options.threads};
    *comparison =
        (SgComparison){old, new, sg_pairing_new(old->site, new->site, &options, error), NULL};
    if (comparison->pairing)
        comparison->changes = sg_changes_new(comparison->pairing, error);
    if (comparison->changes)
        sg_filter_changes(comparison->changes, new->filter);
    return comparison->changes ? g_steal_pointer(&comparison) : NULL;
}

void sg_comparison_free(SgComparison *comparison) {
    if (!comparison)
        return;
    sg_changes_free(comparison->changes);
    sg_pairing_free(comparison->pairing);
    g_free(comparison);
}

static SgCell *cell_of(SgTable *table, size_t row, const char *name, SgType type) {
    return (row == 0 ? sg_table_add(table, name, type) : sg_table_find(table, name)->cells) + row;
}

static void put_figures(SgTable *table, size_t row, const SgTable *summary,
                        const char *const *names) {
    for (; *names; names++) {
        const SgColumn *column = sg_table_find(summary, *names);
        *cell_of(table, row, *names, column->type) = column->cells[0];
    }
}

static void put_depths(SgTable *table, size_t row, const SgView *view) {
    g_autofree uint32_t *depths = sg_graph_depths(view->graph, view->start, NULL);
    double sum = 0, reached = 0;
    int64_t greatest = SG_NULL_INTEGER;
    for (uint32_t node = 0; node < view->graph->node_count; node++) {
        if (depths[node] == SG_NONE)
            continue;
        sum += depths[node];
        reached++;
        greatest = MAX(greatest, (int64_t)depths[node]);
    }
    cell_of(table, row, "average_depth", SG_REAL)->real = reached > 0 ? sum / reached : NAN;
    cell_of(table, row, "greatest_depth", SG_INTEGER)->integer = greatest;
}

SgTable *sg_comparison_figures(const SgComparison *comparison, GError **error) {
    SgAnalysis *analyses[] = {comparison->old, comparison->new};
    g_autoptr(SgTable) table = sg_table_new(G_N_ELEMENTS(analyses));
    bool is_sampled = false;
    for (size_t row = 0; row < table->row_count; row++) {
        if (!sg_analysis_figures(analyses[row], error))
            return NULL;
        is_sampled |= sg_table_cells(analyses[row]->figures->summary, "sampled")->integer;
    }
    for (size_t row = 0; row < table->row_count; row++) {
        const SgFigures *figures = analyses[row]->figures;
        const SgSiteInfo *info = &analyses[row]->site->info;
        cell_of(table, row, "version", SG_TEXT)->text = row == 0 ? "before" : "after";
        put_figures(table, row, figures->summary, (const char *[]){"nodes", "edges", NULL});
        cell_of(table, row, "orphans", SG_INTEGER)->integer =
            sg_analysis_orphan_count(analyses[row]);
        put_depths(table, row, analyses[row]->view);
        put_figures(
            table, row, figures->summary,
            (const char *[]){"diameter", "average_degree", "average_path_length", "density", NULL});
        if (is_sampled)
            put_figures(table, row, figures->summary,
                        (const char *[]){"sampled", "average_path_length_error",
                                         "diameter_is_lower_bound", NULL});
        cell_of(table, row, "complete", SG_BOOLEAN)->integer = !info->incomplete;
    }
    return g_steal_pointer(&table);
}

uint32_t sg_count_unknown(const SgVersion *version) {
    uint32_t count = 0;
    for (uint32_t page = 0; page < version->page_count; page++)
        count += version->unknown[page] && sg_version_is_principal(version, page);
    return count;
}
