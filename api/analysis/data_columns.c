#include "api/analysis/data_columns.h"

#include "api/analysis/page_columns.h"
#include "base/error.h"
#include "base/strv.h"
#include "viz/wording.h"

/* A URL's numbers go to the row of its landing page. If the view lacks that, they stay its own. */
static uint32_t *rows_by_url(const SgAnalysis *analysis) {
    const SgSite *site = analysis->site;
    const uint32_t *own_rows = analysis->view->rows;
    uint32_t *rows = g_new(uint32_t, (size_t)site->url_count + 1);
    for (uint32_t url = 0; url < site->url_count; url++) {
        uint32_t row = own_rows[sg_data_landing(site->urls, url)];
        rows[url] = row == SG_NONE ? own_rows[url] : row;
    }
    return rows;
}

static void add_columns(SgAnalysis *analysis, char **columns) {
    g_autofree uint32_t *rows = rows_by_url(analysis);
    analysis->data_columns = g_new0(char *, 1);
    for (char **column = columns; *column; column++) {
        GString *name = g_string_new(*column);
        while (sg_is_column_name_taken(analysis, name->str) ||
               (name->len > strlen(*column) &&
                g_strv_contains((const char *const *)columns, name->str)))
            g_string_prepend(name, "data_");
        sg_data_join_add_column(analysis->data, *column, rows, analysis->pages, name->str);
        sg_strv_take(&analysis->data_columns, g_string_free(name, FALSE));
    }
}

/* The index of the user's column that `typed` means: by its name among the pages' columns, by its
 * header, or by what it measures, as "clicks" does for "Klicks". Otherwise -1. */
static int find_data_column(const SgAnalysis *analysis, char **columns, const char *typed) {
    g_autofree char *name = sg_snake_case(typed);
    for (int i = 0; columns && columns[i]; i++)
        if (g_str_equal(analysis->data_columns[i], name))
            return i;
    for (SgMeasure measure = 0; columns && measure < SG_MEASURE_AMOUNT; measure++) {
        const char *found = g_str_equal(sg_measure_names[measure], name)
                                ? sg_user_data_find(analysis->data->data, measure, measure)
                                : NULL;
        if (found)
            return sg_choose("column", found, (const char *const *)columns, NULL);
    }
    return -1;
}

static const char *default_weight(const SgUserData *data) {
    return data->weight ? data->weight
                        : sg_user_data_find(data, SG_MEASURE_CLICKS, SG_MEASURE_REFERRING_DOMAINS);
}

static bool choose_weights(SgAnalysis *analysis, char **columns, GError **error) {
    const char *typed = analysis->options.weight;
    const char *usual = columns ? default_weight(analysis->data->data) : NULL;
    if (typed ? g_str_equal(typed, "none") : !usual)
        return true;
    int index = typed ? find_data_column(analysis, columns, typed)
                      : sg_choose("column", usual, (const char *const *)columns, NULL);
    const char *name = index >= 0 ? analysis->data_columns[index] : typed;
    if (analysis->options.may_be_empty && !sg_is_column_name_taken(analysis, name))
        return true;
    if (!sg_analysis_require(analysis, (const char *[]){name, NULL}, error)) {
        g_prefix_error(error, "`weight`: ");
        return false;
    }
    const SgColumn *column = sg_table_find(analysis->pages, name);
    if (column->type == SG_TEXT)
        return !typed ||
               sg_fail_usage(error, "`weight`: the column %s holds text, not numbers", name);
    analysis->weights =
        index >= 0 ? sg_weights_of_data(analysis->data,
                                        g_string_chunk_insert(analysis->names, columns[index]))
                   : sg_weights_of_column(column, analysis->view->rows, analysis->site->url_count);
    return true;
}

bool sg_analysis_join_data(SgAnalysis *analysis, GError **error) {
    g_autoptr(SgUserData) data = sg_user_data_merge(analysis->site->data, analysis->options.data);
    g_auto(GStrv) columns = data ? sg_user_data_columns(data) : NULL;
    if (data) {
        if (!sg_site_urls(analysis->site, error))
            return false;
        analysis->data =
            sg_data_join_new(analysis->site, g_steal_pointer(&data), analysis->options.threads);
        add_columns(analysis, columns);
    }
    return choose_weights(analysis, columns, error);
}

void sg_add_data_of_sections(const SgAnalysis *analysis, const char *const *sections,
                             SgTable *table) {
    if (!analysis->data)
        return;
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal); /* Each plus 1. */
    const SgCell *names = sg_table_cells(table, "section");
    for (size_t row = 0; row < table->row_count; row++)
        g_hash_table_insert(numbers, (char *)names[row].text, GSIZE_TO_POINTER(row + 1));
    g_autofree uint32_t *rows = rows_by_url(analysis);
    for (uint32_t url = 0; url < analysis->site->url_count; url++) {
        const char *section = rows[url] == SG_NONE ? NULL : sections[rows[url]];
        rows[url] = section ? GPOINTER_TO_UINT(g_hash_table_lookup(numbers, section)) - 1 : SG_NONE;
    }
    g_auto(GStrv) columns = sg_user_data_columns(analysis->data->data);
    for (size_t i = 0; columns[i]; i++) {
        const char *name = analysis->data_columns[i];
        if (sg_user_data_measure(analysis->data->data, columns[i]) != SG_MEASURE_LABEL &&
            !sg_table_find(table, name))
            sg_data_join_add_column(analysis->data, columns[i], rows, table, name);
    }
}

void sg_analysis_keep_data(SgAnalysis *analysis) {
    if (!analysis->data)
        return;
    SgSite *site = analysis->site;
    sg_user_data_free(site->data);
    site->data = sg_user_data_merge(NULL, analysis->data->data);
    if (analysis->options.weight && analysis->weights) {
        g_free(site->data->weight);
        site->data->weight = g_strdup(analysis->weights->name);
    }
}

static const SgOption unmatched_options[] = {
    {"unmatched", NULL, &sg_flag_option,
     .help = "List the rows of your data that match no URL instead"},
    {0},
};
const SgOptionGroup sg_unmatched_group = {.title = "Table", .options = unmatched_options};

SgTable *sg_unmatched_table(const SgAnalysis *analysis, GError **error) {
    if (!analysis->data) {
        sg_fail_usage(error, "`unmatched` lists rows of your data; name a file with `data`");
        return NULL;
    }
    g_autoptr(SgTable) table = sg_data_join_unmatched(analysis->data);
    const SgColumn *weight =
        analysis->weights ? sg_table_find(table, analysis->weights->name) : NULL;
    g_autofree size_t *rows = sg_table_order(table, &(SgSortKey){weight, true}, weight ? 1 : 0);
    return sg_table_copy(table, rows, table->row_count);
}

static void add_file_warnings(const SgAnalysis *analysis, const SgJoinedFile *joined,
                              char ***warnings) {
    const char *name = joined->file->name;
    sg_strv_extend(warnings, joined->file->remarks);
    if (joined->other_host)
        sg_strv_take(warnings, g_strdup_printf("%s: took the URLs of %s for those of %s", name,
                                               joined->other_host, analysis->site->info.name));
    if (joined->unmatched_count > 0)
        sg_strv_take(warnings,
                     g_strdup_printf("%s: no URL of the crawl matches %s of its %s; 'pages' with "
                                     "`unmatched` lists them",
                                     name, sg_whole((double)joined->unmatched_count).text,
                                     sg_counted((double)joined->row_count, "row").text));
}

/* The files that a store keeps were reported on when they were given. */
void sg_add_data_warnings(const SgAnalysis *analysis, char ***warnings) {
    const SgUserData *given = analysis->options.data;
    for (size_t i = 0; given && i < analysis->data->file_count; i++)
        if (g_ptr_array_find(given->files, analysis->data->files[i].file, NULL))
            add_file_warnings(analysis, &analysis->data->files[i], warnings);
    if (given && !analysis->weights && !analysis->options.weight)
        sg_strv_take(warnings,
                     g_strdup("the data has no column of clicks or visits; `weight` names "
                              "another to rank by"));
}
