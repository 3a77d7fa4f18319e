#include "api/migration/comparison_table.h"

#include "api/analysis/data_columns.h"
#include "api/analysis/warnings.h"
#include "base/error.h"
#include "base/strv.h"
#include "viz/wording.h"

#define OPTION(...) SG_OPTION(SgComparisonTableOptions, __VA_ARGS__)

static const SgOption table_options[] = {
    OPTION(figures, "figures", NULL, flag, "Only the figures, before and after"),
    OPTION(summary, "summary", NULL, flag, "Only the number of changes of each kind"),
    {0},
};

const SgOptionGroup sg_comparison_table_group = {.title = "Changes", .options = table_options};

bool sg_comparison_table_check(const SgComparisonTableOptions *options, const char *plan_to_check,
                               GError **error) {
    if (plan_to_check && (options->figures || options->summary))
        return sg_fail_usage(error, "choose one of `plan`, `figures` and `summary`");
    return !(options->figures && options->summary) ||
           sg_fail_usage(error, "choose one of `figures` and `summary`");
}

static bool has_traffic(const SgComparison *comparison) {
    return comparison->traffic.weights && comparison->traffic.weights->is_amount;
}

static SgTable *figures_with_traffic(const SgComparison *comparison, GError **error) {
    SgTable *table = sg_comparison_figures(comparison, error);
    const SgTrafficAtRisk *risk = &comparison->traffic;
    if (!table || !has_traffic(comparison))
        return table;
    const SgWeights *weights = risk->weights;
    size_t after = table->row_count - 1;
    sg_table_add(table, "traffic", weights->type)[0] = sg_weights_cell(weights, weights->total);
    sg_table_add(table, "traffic_at_risk", weights->type)[after] =
        sg_weights_cell(weights, risk->at_risk);
    sg_table_add(table, "traffic_redirected", weights->type)[after] =
        sg_weights_cell(weights, risk->redirected);
    return table;
}

SgTable *sg_comparison_table(const SgComparison *comparison,
                             const SgComparisonTableOptions *options, GError **error) {
    if (options->figures)
        return figures_with_traffic(comparison, error);
    const SgTable *table =
        options->summary ? comparison->changes->summary : comparison->changes->rows;
    return sg_table_borrow(table, NULL, table->row_count, error);
}

const char *const *sg_default_comparison_columns(const SgComparison *comparison,
                                                 const SgComparisonTableOptions *options) {
    static const char *const columns[] = {"change", "old_url", "new_url", "detail", NULL};
    static const char *const with_weight[] = {"change", "old_url", "new_url",
                                              "detail", "weight",  NULL};
    if (options->figures || options->summary)
        return NULL;
    return comparison->traffic.weights ? with_weight : columns;
}

/* The pages of one version that the crawl of the other did not reach. */
static uint32_t count_unknown(const SgVersion *version) {
    uint32_t count = 0;
    for (uint32_t page = 0; page < version->page_count; page++)
        count += version->unknown[page] && sg_version_is_representative(version, page);
    return count;
}

static void add_unknown_warning(const SgVersion *version, const char *own, const char *other,
                                const char *change, char ***warnings) {
    uint32_t count = count_unknown(version);
    if (count > 0)
        sg_strv_take(warnings,
                     g_strdup_printf(
                         "the %s crawl did not reach %s of the %s site, which cannot be called %s",
                         other, sg_counted(count, "page").text, own, change));
}

void sg_add_comparison_warnings(const SgComparison *comparison, char ***warnings) {
    sg_add_view_warnings(comparison->new, warnings);
    sg_add_data_warnings(comparison->old, warnings);
    add_unknown_warning(comparison->pairing->old, "old", "new", "removed", warnings);
    add_unknown_warning(comparison->pairing->new, "new", "old", "added", warnings);
    if (has_traffic(comparison))
        sg_strv_take(warnings, sg_describe_traffic_at_risk(&comparison->traffic));
}
