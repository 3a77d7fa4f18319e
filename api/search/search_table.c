#include "api/search/search_table.h"

#include "api/search/notice_columns.h"

#define OPTION(...) SG_OPTION(SgSearchOptions, __VA_ARGS__)

static const SgOption search_options[] = {
    OPTION(entities, "entity", "TYPE", names,
           "List email, phone, fax, address, zip or date; all makes contact cards"),
    OPTION(min_backlinks, "min-backlinks", "N", count, "Only pages that N others link to"),
    OPTION(no_index, "no-index", NULL, flag, "Read every page, and keep no index"),
    {0},
};

const SgOptionGroup sg_search_group = {.title = "Text", .options = search_options};

static const char *const default_page_columns[] = {"url", "title", "backlinks", "snippet", NULL};

static bool needs_every_snippet(const SgTableOptions *options) {
    g_auto(GStrv) keys = sg_table_sort_columns(options);
    bool is_shown =
        !options->columns || g_strv_contains((const char *const *)options->columns, "snippet");
    return (is_shown && options->limit == UINT32_MAX) ||
           g_strv_contains((const char *const *)keys, "snippet");
}

static SgTable *select_rows(const SgSearchResult *result, const SgTableOptions *options,
                            GError **error) {
    const SgTable *all = result->table;
    g_auto(GStrv) defaults = sg_with_notice_columns(default_page_columns, all);
    const char *const *names = sg_table_shown_columns(
        options, result->has_entities ? NULL : (const char *const *)defaults);
    g_autofree size_t *rows = sg_table_sorted_rows(all, options, error);
    g_autoptr(SgTable) shown =
        rows ? sg_table_select(all, names, rows, MIN(all->row_count, options->limit), error) : NULL;
    return shown && sg_search_add_snippets(result, rows, shown, error) ? g_steal_pointer(&shown)
                                                                       : NULL;
}

SgTable *sg_search_table(SgAnalysis *analysis, const char *query, const SgSearchOptions *options,
                         const SgTableOptions *table_options, SgSearchResult **result,
                         GError **error) {
    g_auto(GStrv) columns = sg_table_needed_columns(table_options, default_page_columns);
    SgSearchOptions search = *options;
    search.columns = (const char *const *)columns;
    search.defers_snippets = !needs_every_snippet(table_options);
    *result = sg_search(analysis, query, &search, error);
    return *result ? select_rows(*result, table_options, error) : NULL;
}
