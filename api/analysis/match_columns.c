#include "api/analysis/match_columns.h"

#include "api/analysis/page_columns.h"
#include "api/search/excerpt.h"
#include "base/error.h"

#include <jansson.h>
#include <stdlib.h>

/* All names are chosen before any column is added. Otherwise the pattern `Sale` would mistake the
 * column of the pattern `sale` for a built-in one. */
static GPtrArray *choose_names(SgAnalysis *analysis, const SgPatterns *patterns) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < patterns->items->len; i++)
        g_hash_table_add(taken, sg_pattern_at(patterns, i)->name);
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < patterns->items->len; i++) {
        GString *name = g_string_new(sg_pattern_at(patterns, i)->name);
        for (bool clashes = sg_is_column_name_taken(analysis, name->str); clashes;)
            clashes = g_hash_table_contains(taken, g_string_prepend(name, "match_")->str);
        g_hash_table_add(taken, name->str);
        g_ptr_array_add(names, g_string_free(name, FALSE));
    }
    return names;
}

static void add_lists(SgTable *pages, const SgPatterns *patterns, SgCell *const *counts) {
    SgCell *lists = sg_table_add_lists(pages, "matches");
    SgCell *marked = sg_table_add(pages, "marked", SG_BOOLEAN);
    for (size_t row = 0; row < pages->row_count; row++) {
        json_auto_t *list = json_array();
        for (size_t i = 0; i < patterns->items->len; i++)
            if (counts[i][row].integer > 0)
                json_array_append_new(list, json_string(sg_pattern_at(patterns, i)->name));
        marked[row].integer = json_array_size(list) > 0;
        char *text = marked[row].integer ? json_dumps(list, JSON_COMPACT) : NULL;
        lists[row].text = sg_table_keep(pages, text);
        free(text);
    }
}

GStrv sg_add_match_columns(SgAnalysis *analysis, const SgMatches *matches) {
    SgTable *pages = analysis->pages;
    GPtrArray *names = choose_names(analysis, matches->patterns);
    g_autofree SgCell **counts = g_new(SgCell *, names->len);
    for (size_t i = 0; i < names->len; i++) {
        counts[i] = sg_table_add(pages, names->pdata[i], SG_INTEGER);
        for (size_t row = 0; row < pages->row_count; row++)
            counts[i][row].integer = 0;
    }
    SgCell *samples = sg_table_add(pages, "sample", SG_TEXT);
    for (size_t i = 0; i < matches->items->len; i++) {
        const SgSiteMatch *item = &g_array_index(matches->items, SgSiteMatch, i);
        const SgMatch *match = &item->match;
        uint32_t row = analysis->view->rows[item->page];
        if (row == SG_NONE)
            continue;
        counts[match->pattern][row].integer++;
        if (samples[row].text)
            continue;
        g_autofree char *sample =
            sg_excerpt(match->piece.text, match->hits, match->hit_count, SG_SNIPPET_LENGTH, false);
        samples[row].text = sg_table_keep(pages, sample);
    }
    add_lists(pages, matches->patterns, counts);
    for (const char *const *name = (const char *[]){"matches", "sample", "marked", NULL}; *name;
         name++)
        g_ptr_array_add(names, g_strdup(*name));
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}
