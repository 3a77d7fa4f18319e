/* Pagination with a page number in its URL. Some sites number their articles the same way, so the
 * pages of a series must also link to one another in order, keep their title, and list other
 * pages. */
#include "metrics/roles/numbered_pages.h"

#include "metrics/roles/evidence.h"
#include "metrics/roles/role_words.h"

#include <string.h>

typedef struct {
    uint32_t page;
    uint64_t number;
} Member;

typedef struct {
    uint32_t first; /* The page without a number, or SG_NONE. */
    GArray *members;
} Series;

static void series_free(void *data) {
    Series *series = data;
    g_array_unref(series->members);
    g_free(series);
}

/* Sets `key` to what the spellings of an address share: its stem, and its query but for the
 * parameter `without`, which may be NULL. */
static void set_key(GString *key, SgUrlSpan stem, const char *url, const char *without) {
    g_string_append_len(g_string_truncate(key, 0), stem.start, (gssize)stem.length);
    for (const char *at = strchr(url, '?'); at; at = strchr(at + 1, '&'))
        if (at + 1 != without)
            g_string_append_len(g_string_append_c(key, '&'), at + 1, (gssize)strcspn(at + 1, "&"));
}

/* The digits in ?page=2 or ?start=20, or NULL. Sets the `key` of the first page. */
static const char *number_in_query(const char *url, GString *key) {
    for (const char *at = strchr(url, '?'); at; at = strchr(at + 1, '&')) {
        const char *name = at + 1, *end = name + strcspn(name, "=&");
        size_t digits = *end == '=' ? strspn(end + 1, "0123456789") : 0;
        if (digits == 0 || digits != strcspn(end + 1, "&"))
            continue;
        /* Software prefixes the word where a page has several lists: ?query-3-page=2. */
        const char *word = end;
        while (word > name && g_ascii_isalpha(word[-1]))
            word--;
        if (sg_role_word_flags(word, (size_t)(end - word)) & SG_ROLE_WORD_PAGE ||
            sg_role_word_flags(name, (size_t)(end - name)) &
                (SG_ROLE_WORD_PAGE | SG_ROLE_WORD_OFFSET)) {
            set_key(key, sg_url_stem(url), url, name);
            return end + 1;
        }
    }
    return NULL;
}

/* The same for /page/2/, /page-2.html and /page2/. */
static const char *number_in_path(const char *url, GString *key) {
    SgUrlSpan stem = sg_url_stem(url);
    size_t digits = stem.length;
    while (digits > 0 && g_ascii_isdigit(url[digits - 1]))
        digits--;
    if (digits == stem.length || digits == 0)
        return NULL;
    SgUrlSpan word =
        sg_stem_name((SgUrlSpan){url, digits - (strchr("/-_:", url[digits - 1]) != 0)});
    if (word.start == url || !(sg_role_word_flags(word.start, word.length) & SG_ROLE_WORD_PAGE))
        return NULL;
    set_key(key, (SgUrlSpan){url, (size_t)(word.start - url) - 1}, url, NULL);
    return url + digits;
}

char *sg_series_key(const char *url) {
    GString *key = g_string_new(NULL);
    if (!number_in_query(url, key) && !number_in_path(url, key))
        set_key(key, sg_url_stem(url), url, NULL);
    return g_string_free(key, FALSE);
}

/* A new table of Series by key. */
static GHashTable *collect_series(const SgRoleEvidence *evidence) {
    GHashTable *all = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, series_free);
    g_autoptr(GString) key = g_string_new(NULL);
    for (uint32_t page = 0; page < evidence->roles->page_count; page++) {
        const char *url = evidence->site->urls[page].url;
        const char *number = number_in_query(url, key);
        if (!number && !(number = number_in_path(url, key)))
            continue;
        Series *series = g_hash_table_lookup(all, key->str);
        if (!series) {
            series = g_new(Series, 1);
            *series = (Series){SG_NONE, g_array_new(FALSE, FALSE, sizeof(Member))};
            g_hash_table_insert(all, g_strdup(key->str), series);
        }
        g_array_append_vals(series->members, &(Member){page, g_ascii_strtoull(number, NULL, 10)},
                            1);
    }
    for (uint32_t page = 0; g_hash_table_size(all) > 0 && page < evidence->roles->page_count;
         page++) {
        const char *url = evidence->site->urls[page].url;
        set_key(key, sg_url_stem(url), url, NULL);
        Series *series = g_hash_table_lookup(all, key->str);
        if (series && series->first == SG_NONE)
            series->first = page;
    }
    return all;
}

static bool leads_to(const SgGraph *graph, uint32_t from, uint32_t to) {
    bool is_orphan = from >= graph->node_count || to >= graph->node_count;
    return is_orphan || sg_graph_find_edge(graph, from, to) != SG_NONE;
}

static bool keeps_title(const SgRoleEvidence *evidence, uint32_t before, const Member *member) {
    const char *title = evidence->site->urls[member->page].title;
    if (sg_titles_agree(evidence->site->urls[before].title, title))
        return true;
    g_autofree char *number = g_strdup_printf(" %" G_GUINT64_FORMAT, member->number);
    return strstr(title, number);
}

static bool lists_pages(const SgGraph *graph, uint32_t page, const bool *in_series) {
    if (page >= graph->node_count)
        return true;
    for (uint32_t edge = graph->first[page]; edge < graph->first[page + 1]; edge++)
        if (!in_series[graph->target[edge]])
            return true;
    return false;
}

static int by_number(const void *left, const void *right) {
    const Member *a = left, *b = right;
    return (a->number > b->number) - (a->number < b->number);
}

/* `in_series` is all false before and after. */
static void mark_if_pagination(const SgRoleEvidence *evidence, Series *series, bool *in_series) {
    g_array_sort(series->members, by_number);
    if (series->first != SG_NONE)
        g_array_prepend_vals(series->members, &(Member){.page = series->first}, 1);
    const Member *members = (Member *)series->members->data;
    guint count = series->members->len, consistent = 0;
    for (guint i = 0; i < count; i++)
        in_series[members[i].page] = true;
    const SgGraph *graph = evidence->site->graph;
    for (guint i = 1; i < count; i++)
        consistent += leads_to(graph, members[i - 1].page, members[i].page) &&
                      lists_pages(graph, members[i].page, in_series) &&
                      keeps_title(evidence, members[i - 1].page, &members[i]);
    for (guint i = 0; i < count; i++) {
        in_series[members[i].page] = false;
        if (i > 0 && 2 * consistent >= count - 1)
            evidence->roles->pages[members[i].page] =
                (SgPageRole){SG_ROLE_PAGINATION, .parent = members[0].page};
    }
}

void sg_find_numbered_pages(const SgRoleEvidence *evidence) {
    g_autoptr(GHashTable) all = collect_series(evidence);
    g_autofree bool *in_series = g_new0(bool, (size_t)evidence->roles->page_count + 1);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, all);
    for (void *series; g_hash_table_iter_next(&iterator, NULL, &series);)
        mark_if_pagination(evidence, series, in_series);
}
