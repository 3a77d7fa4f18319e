#include "graph/data/combine.h"

static const SgColumn *base_of_averages(const SgDataFile *file) {
    static const SgMeasure bases[] = {SG_MEASURE_IMPRESSIONS, SG_MEASURE_VISITS, SG_MEASURE_VIEWS,
                                      SG_MEASURE_USERS};
    for (size_t i = 0; i < G_N_ELEMENTS(bases); i++)
        for (size_t column = SG_DATA_FIRST_COLUMN; column < file->measures->len; column++)
            if (sg_data_measure(file, column) == bases[i])
                return sg_table_at(file->table, column);
    return sg_table_at(file->table, SG_DATA_ROWS);
}

static void add_averages(const SgGroupedRows *part, const SgColumn *from, SgCell *to,
                         double *totals) {
    const double least_base = 1e-9; /* Rows without impressions count only if all are such. */
    const SgColumn *base = base_of_averages(part->file);
    for (size_t row = 0; row < part->file->table->row_count; row++) {
        uint32_t group = part->groups[row];
        double value = sg_column_number(from, row);
        if (group == UINT32_MAX || isnan(value))
            continue;
        double weight = fmax(sg_column_number(base, row), least_base);
        double mean = totals[group] > 0 ? to[group].real : value;
        totals[group] += weight;
        to[group].real = mean + (value - mean) * weight / totals[group];
    }
}

static void add_values(const SgGroupedRows *part, const SgColumn *from, const SgColumn *to,
                       bool adds_up) {
    for (size_t row = 0; row < part->file->table->row_count; row++) {
        uint32_t group = part->groups[row];
        if (group == UINT32_MAX || sg_column_is_null(from, row))
            continue;
        SgCell value = from->cells[row];
        if (to->type == SG_REAL)
            value.real = sg_column_number(from, row);
        SgCell *cell = &to->cells[group];
        if (sg_column_is_null(to, group))
            *cell = value;
        else if (adds_up && to->type == SG_REAL)
            cell->real += value.real;
        else if (adds_up && __builtin_add_overflow(cell->integer, value.integer, &cell->integer))
            cell->integer = INT64_MAX;
    }
}

/* The first column of the name decides whether it is one of texts or of numbers. */
static const SgColumn *find_like(const SgDataFile *file, const char *name, const SgColumn *first) {
    size_t index = sg_data_find_column(file, name);
    const SgColumn *column = index ? sg_table_at(file->table, index) : NULL;
    return column && (!first || (column->type == SG_TEXT) == (first->type == SG_TEXT)) ? column
                                                                                       : NULL;
}

void sg_combine_column(const SgGroupedRows *parts, size_t part_count, const char *column,
                       SgTable *result, const char *name) {
    const SgColumn *first = NULL;
    SgMeasure measure = SG_MEASURE_LABEL;
    SgType type = SG_INTEGER;
    for (size_t i = 0; i < part_count; i++) {
        const SgColumn *from = find_like(parts[i].file, column, first);
        if (from && !first) {
            first = from;
            measure = sg_data_measure(parts[i].file, sg_data_find_column(parts[i].file, column));
        }
        if (from && from->type != SG_INTEGER)
            type = from->type;
    }
    bool is_average = measure == SG_MEASURE_AVERAGE && type != SG_TEXT;
    sg_table_add(result, name, is_average ? SG_REAL : type);
    const SgColumn *to = sg_table_at(result, result->columns->len - 1);
    g_autofree double *totals = is_average ? g_new0(double, result->row_count + 1) : NULL;
    for (size_t i = 0; i < part_count; i++) {
        const SgColumn *from = find_like(parts[i].file, column, first);
        if (from && is_average)
            add_averages(&parts[i], from, to->cells, totals);
        else if (from)
            add_values(&parts[i], from, to, sg_measure_adds_up(measure) && type != SG_TEXT);
    }
}
