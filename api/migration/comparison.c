#include "api/migration/comparison.h"

#include "api/migration/apply_plan.h"
#include "api/migration/change_filter.h"
#include "base/error.h"
#include "restructure/diff/pair_versions.h"

/* The traffic is that of the old URLs, though the new store may be the one that keeps the data. */
static bool weigh(SgComparison *comparison, GError **error) {
    const SgAnalysis *old = comparison->old, *new = comparison->new;
    const SgWeights *weights = old->weights;
    bool is_chosen_in_new = new->options.weight && !old->options.weight;
    if ((!weights || is_chosen_in_new) && new->weights &&new->weights->is_amount) {
        SgUserData *data = sg_user_data_merge(NULL, new->data->data);
        comparison->own_data = sg_data_join_new(old->site, data, new->options.threads);
        weights = comparison->own_weights =
            sg_weights_of_data(comparison->own_data, new->weights->name);
    }
    const char *typed = old->options.weight;
    if (weights)
        comparison->traffic = sg_weigh_changes(comparison->changes, comparison->pairing, weights);
    else if (typed && !g_str_equal(typed, "none"))
        return sg_fail_usage(error, "`weight`: neither version has a column %s", typed);
    return true;
}

/* Takes ownership of what `parts` owns. */
static SgComparison *compare(SgComparison parts, GError **error) {
    g_autoptr(SgComparison) comparison = g_memdup2(&parts, sizeof parts);
    if (!parts.old || !parts.new)
        return NULL;
    SgPairingOptions options = {.is_planned = parts.steps != NULL,
                                .threads = parts.new->options.threads};
    comparison->pairing = sg_pairing_new(parts.old->site, parts.new->site, &options, error);
    if (!comparison->pairing || !(comparison->changes = sg_changes_new(comparison->pairing, error)))
        return NULL;
    sg_filter_changes(comparison->changes, parts.new->filter);
    return weigh(comparison, error) ? g_steal_pointer(&comparison) : NULL;
}

SgComparison *sg_comparison_new(SgAnalysis *old, SgAnalysis *new, GError **error) {
    return compare((SgComparison){.old = old, .new = new}, error);
}

SgComparison *sg_compare_with_store(SgAnalysis *new, const char *old_store, bool may_be_empty,
                                    GError **error) {
    SgAnalysisOptions options = new->options;
    options.may_be_empty = may_be_empty;
    options.weight = new->weights &&new->weights->is_amount ? NULL : options.weight;
    options.style.color_by = NULL; /* The old map is coloured by what changed. */
    SgAnalysis *old = sg_analysis_open(old_store, &options, error);
    return compare((SgComparison){.old = old, .new = new, .owned = old}, error);
}

SgComparison *sg_compare_with_planned_site(SgAnalysis *old, const SgPlannedSite *planned,
                                           GError **error) {
    SgTable *steps = sg_table_copy(planned->steps, NULL, planned->steps->row_count);
    return compare((SgComparison){.old = old, .new = planned->analysis, .steps = steps}, error);
}

SgComparison *sg_compare_with_parsed_plan(SgAnalysis *old, const SgPlan *plan, GError **error) {
    g_autoptr(SgPlannedSite) planned = sg_planned_site_new(plan, old, error);
    SgComparison *comparison = planned ? sg_compare_with_planned_site(old, planned, error) : NULL;
    if (comparison)
        comparison->owned = g_steal_pointer(&planned->analysis);
    return comparison;
}

SgComparison *sg_compare_with_plan(SgAnalysis *old, const char *plan_path, GError **error) {
    g_autoptr(SgPlan) plan = sg_plan_read(plan_path, error);
    return plan ? sg_compare_with_parsed_plan(old, plan, error) : NULL;
}

void sg_comparison_free(SgComparison *comparison) {
    if (!comparison)
        return;
    sg_changes_free(comparison->changes);
    sg_pairing_free(comparison->pairing);
    sg_table_free(comparison->steps);
    sg_weights_free(comparison->own_weights);
    sg_data_join_free(comparison->own_data);
    sg_analysis_free(comparison->owned);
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
    return sg_figures_before_and_after(comparison->old, comparison->new, error);
}

SgTable *sg_figures_before_and_after(SgAnalysis *old, SgAnalysis *new, GError **error) {
    SgAnalysis *analyses[] = {old, new};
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
