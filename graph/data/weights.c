#include "graph/data/weights.h"

static double *values_by_url(const SgColumn *column, const uint32_t *rows, uint32_t url_count) {
    double *values = g_new0(double, (size_t)url_count + 1);
    for (uint32_t url = 0; url < url_count; url++) {
        uint32_t row = rows ? rows[url] : url;
        if (row != SG_NONE && !sg_column_is_null(column, row))
            values[url] = fmax(sg_column_number(column, row), 0);
    }
    return values;
}

SgWeights *sg_weights_of_column(const SgColumn *column, const uint32_t *rows, uint32_t url_count) {
    SgWeights *weights = g_new0(SgWeights, 1);
    weights->name = column->name;
    weights->own = values_by_url(column, rows, url_count);
    weights->of_url = g_memdup2(weights->own, ((size_t)url_count + 1) * sizeof(double));
    for (uint32_t url = 0; url < url_count; url++)
        weights->total += weights->own[url];
    return weights;
}

SgWeights *sg_weights_of_data(const SgDataJoin *join, const char *column) {
    uint32_t url_count = join->site->url_count;
    g_autofree uint32_t *landings = g_new(uint32_t, (size_t)url_count + 1);
    for (uint32_t url = 0; url < url_count; url++)
        landings[url] = sg_data_landing(join->site->urls, url);
    g_autoptr(SgTable) table = sg_table_new(url_count);
    sg_data_join_add_column(join, column, NULL, table, "own");
    sg_data_join_add_column(join, column, landings, table, "landed");

    SgWeights *weights = sg_weights_of_column(sg_table_at(table, 0), NULL, url_count);
    weights->name = column;
    weights->is_amount = sg_measure_adds_up(sg_user_data_measure(join->data, column));
    g_autofree double *landed = values_by_url(sg_table_at(table, 1), NULL, url_count);
    for (uint32_t url = 0; url < url_count; url++)
        if (landings[url] == url)
            weights->of_url[url] = landed[url];
    return weights;
}

void sg_weights_free(SgWeights *weights) {
    if (!weights)
        return;
    g_free(weights->own);
    g_free(weights->of_url);
    g_free(weights);
}
