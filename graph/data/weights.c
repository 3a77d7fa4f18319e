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
    weights->measure = SG_MEASURE_COUNT;
    weights->type = column->type == SG_REAL ? SG_REAL : SG_INTEGER;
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
    weights->measure = sg_user_data_measure(join->data, column);
    weights->is_amount = sg_measure_adds_up(weights->measure);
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

SgCell *sg_weights_add_column(SgTable *table, const SgWeights *weights) {
    return sg_table_add(table, "weight", weights->type);
}

SgCell sg_weights_cell(const SgWeights *weights, double weight) {
    const double largest_integer = 0x1p62;
    return weights->type == SG_REAL ? (SgCell){.real = weight}
                                    : (SgCell){.integer = (int64_t)fmin(weight, largest_integer)};
}

static void append_number(GString *text, double number) {
    const double least_rounded = 100;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, number < least_rounded ? "%.3g" : "%.0f", number);
    size_t length = strlen(digits);
    for (size_t i = 0; i < length; i++) {
        if (number >= least_rounded && i > 0 && (length - i) % 3 == 0)
            g_string_append_c(text, ',');
        g_string_append_c(text, digits[i]);
    }
}

void sg_weights_append_amount(GString *text, const SgWeights *weights, double amount) {
    bool is_known = weights->measure < SG_MEASURE_AMOUNT;
    g_autofree char *unit = g_strdup(is_known ? sg_measure_names[weights->measure] : weights->name);
    append_number(text, amount);
    g_string_append(g_string_append(text, is_known ? " " : " in "), g_strdelimit(unit, "_", ' '));
    if (is_known && amount == 1)
        g_string_truncate(text, text->len - 1);
}
