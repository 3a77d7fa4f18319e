#include "api/outputs/table_options.h"

#include "api/outputs/outputs.h"
#include "base/output.h"
#include "base/strv.h"
#include "export/xlsx.h"

#include <string.h>

#define OPTION(...) SG_OPTION(SgTableOptions, __VA_ARGS__)

#define SELECTION_OPTIONS                                                                          \
    OPTION(columns, "columns", "A,B,...", names, "The columns to show"),                           \
        OPTION(sort, "sort", "A,B,...", names,                                                     \
               "Sort numbers descending and text ascending; or write A:asc, A:desc"),              \
        OPTION(limit, "limit", "N", count, "Show only the first N rows")

static const SgOption selection_options[] = {SELECTION_OPTIONS, {0}};

static const SgOption table_options[] = {
    OPTION(format, "format", "FORMAT", choice, "The format of the table",
           .choices = sg_table_format_names),
    SELECTION_OPTIONS,
    {0},
};

static const SgOption output_options[] = {
    OPTION(output, "output", "FILE", path, "Save the table as .csv, .xlsx, .json or .txt",
           .letter = 'o'),
    {0},
};

static const SgTableOptions defaults = {.format = -1, .limit = UINT32_MAX};

const SgOptionGroup sg_table_selection_group = {"Table", selection_options, &defaults,
                                                sizeof defaults};
const SgOptionGroup sg_table_group = {"Table", table_options, &defaults, sizeof defaults};
const SgOptionGroup sg_table_output_group = {.title = "Table", .options = output_options};

/* A key is "name", "name:asc", "name:desc" or "-name". */
static char *column_of_key(const char *key) {
    key += *key == '-';
    bool has_direction = g_str_has_suffix(key, ":asc") || g_str_has_suffix(key, ":desc");
    return has_direction ? g_strndup(key, (size_t)(strrchr(key, ':') - key)) : g_strdup(key);
}

static bool is_descending(const char *key, const SgColumn *column) {
    if (*key == '-' || g_str_has_suffix(key, ":desc"))
        return true;
    return column->type != SG_TEXT && !g_str_has_suffix(key, ":asc");
}

const char *const *sg_table_shown_columns(const SgTableOptions *options,
                                          const char *const *default_columns) {
    return options->columns ? (const char *const *)options->columns : default_columns;
}

char **sg_table_needed_columns(const SgTableOptions *options, const char *const *default_columns) {
    char **names = g_strdupv((char **)sg_table_shown_columns(options, default_columns));
    for (char **key = options->sort; key && *key; key++)
        sg_strv_take(&names, column_of_key(*key));
    return names;
}

char **sg_table_sort_columns(const SgTableOptions *options) {
    return sg_table_needed_columns(&(SgTableOptions){.sort = options->sort},
                                   (const char *[]){NULL});
}

size_t *sg_table_sorted_rows(const SgTable *table, const SgTableOptions *options, GError **error) {
    char **sort = options->sort;
    size_t count = sort ? g_strv_length(sort) : 0;
    g_autofree SgSortKey *keys = g_new(SgSortKey, count + 1);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = column_of_key(sort[i]);
        const SgColumn *column = sg_table_require(table, name, error);
        if (!column)
            return NULL;
        keys[i] = (SgSortKey){column, is_descending(sort[i], column)};
    }
    return sg_table_order(table, keys, count);
}

bool sg_table_source_save(const SgTableSource *source, const SgTableOptions *options,
                          GError **error) {
    enum { WORKBOOK = SG_FORMAT_JSON + 1 };
    static const char *const extensions[] = {[SG_FORMAT_TABLE] = ".txt",
                                             [SG_FORMAT_CSV] = ".csv",
                                             [SG_FORMAT_JSON] = ".json",
                                             [WORKBOOK] = ".xlsx",
                                             NULL};
    bool is_workbook = sg_choose_extension(options->output, extensions, NULL) == WORKBOOK;
    int format = options->format >= 0 && !is_workbook
                     ? options->format
                     : sg_choose_extension(options->output, extensions, error);
    g_autoptr(SgOutput) output = format >= 0 ? sg_output_open(options->output, error) : NULL;
    if (!output)
        return false;
    if (is_workbook)
        return sg_xlsx_write_table(source, output->stream, error) &&
               sg_output_commit(output, error);
    sg_table_source_print(
        source,
        &(SgPrintOptions){.format = (SgTableFormat)format, .transposed = options->transposed},
        output->stream);
    return sg_output_commit(output, error);
}

bool sg_table_save(const SgTable *table, const SgTableOptions *options, GError **error) {
    SgTableSource source = sg_table_source_of(table);
    return sg_table_source_save(&source, options, error);
}

SgTable *sg_table_apply_options(const SgTable *table, const SgTableOptions *options,
                                const char *const *default_columns, GError **error) {
    const char *const *names = sg_table_shown_columns(options, default_columns);
    size_t row_count = MIN(table->row_count, options->limit);
    if (!options->sort)
        return sg_table_borrow(table, names, row_count, error);
    g_autofree size_t *rows = sg_table_sorted_rows(table, options, error);
    return rows ? sg_table_select(table, names, rows, row_count, error) : NULL;
}
