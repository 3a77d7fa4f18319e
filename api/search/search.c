#include "api/search/search.h"

#include "api/search/entity_table.h"
#include "api/search/excerpt.h"
#include "api/search/notice_columns.h"
#include "api/search/text_options.h"
#include "base/strv.h"
#include "search/site_search.h"

#include <stdlib.h>

typedef struct {
    SgAnalysis *analysis;
    const SgSearchOptions *options;
    uint32_t *backlinks; /* By URL, as is `eligible`. */
    bool *eligible;
    GStrv *warnings;
    SgDocumentReferrers *referrers; /* NULL without documents. */
} Search;

struct SgDeferredSnippets {
    SgAnalysis *analysis;
    SgSearchOptions options;
    SgPatterns *query;
    uint32_t *pages; /* By row. */
};

/* From the graph alone: the column `inlinks` would load every link for the sake of the orphans. */
static uint32_t *count_backlinks(const SgSite *site, const SgDocumentReferrers *referrers) {
    uint32_t *backlinks = g_new0(uint32_t, site->url_count + 1);
    for (uint32_t url = 0; referrers && url < site->url_count; url++)
        backlinks[url] = referrers[url].count;
    for (uint32_t edge = 0; edge < site->graph->edge_count; edge++)
        backlinks[site->graph->target[edge]]++;
    return backlinks;
}

static SgNeed need_of(const SgSearchOptions *options) {
    if (options->columns && g_strv_contains(options->columns, "relevance"))
        return SG_NEED_RELEVANCE;
    return options->defers_snippets ? SG_NEED_MATCH : SG_NEED_EVIDENCE;
}

/* An index that cannot be opened is only a warning. */
static SgIndex *open_index(const Search *search) {
    if (!search->options->store || search->options->no_index)
        return NULL;
    g_autoptr(GError) error = NULL;
    SgIndex *index =
        sg_index_open(search->analysis->site, search->options->store, search->options->languages,
                      search->analysis->options.threads, &error);
    if (!index)
        sg_strv_take(search->warnings,
                     g_strdup_printf("searched without an index: %s", error->message));
    return index;
}

static GArray *find_answers(const Search *search, const SgPatterns *query, SgNeed need,
                            GError **error) {
    SgSite *site = search->analysis->site;
    g_autoptr(SgIndex) index = open_index(search);
    SgSiteSearchOptions how = {search->options->languages, index, search->eligible, need,
                               search->analysis->options.threads};
    GArray *answers = sg_search_site(site, query, &how, error);
    if (answers && index && sg_index_discard_if_damaged(index)) {
        g_array_unref(answers);
        how.index = NULL;
        answers = sg_search_site(site, query, &how, error);
    }
    return answers;
}

static int by_backlinks(const void *a, const void *b, void *data) {
    const uint32_t *backlinks = data;
    uint32_t x = backlinks[((const SgMatchingPage *)a)->page];
    uint32_t y = backlinks[((const SgMatchingPage *)b)->page];
    return (x < y) - (x > y);
}

static bool add_page_columns(const Search *search, const GArray *answers, SgTable *table,
                             GError **error) {
    SgAnalysis *analysis = search->analysis;
    for (const char *const *name = search->options->columns; name && *name; name++) {
        if (sg_table_find(table, *name))
            continue;
        if (!sg_analysis_require(analysis, (const char *[]){*name, NULL}, error))
            return false;
        const SgColumn *column = sg_table_find(analysis->pages, *name);
        SgCell *cells = sg_table_add(table, *name, column->type);
        for (size_t row = 0; row < answers->len; row++) {
            uint32_t page_row =
                analysis->view->rows[g_array_index(answers, SgMatchingPage, row).page];
            if (page_row != SG_NONE) /* A document has none. */
                cells[row] = column->cells[page_row];
        }
    }
    return true;
}

static const char *keep_snippet(SgTable *table, const SgMatchingPage *answer, bool marked) {
    if (!answer->evidence)
        return NULL;
    g_autofree char *excerpt =
        sg_excerpt(answer->evidence, answer->hits, answer->hit_count, SG_SNIPPET_LENGTH, marked);
    return sg_table_keep(table, excerpt);
}

static SgTable *page_table(const Search *search, GArray *answers, GError **error) {
    g_array_sort_with_data(answers, by_backlinks, search->backlinks);
    g_autoptr(SgTable) table = sg_table_new(answers->len);
    SgCell *url = sg_table_add(table, "url", SG_TEXT);
    SgCell *title = sg_table_add(table, "title", SG_TEXT);
    SgCell *backlinks = sg_table_add(table, "backlinks", SG_INTEGER);
    SgCell *snippet = sg_table_add(table, "snippet", SG_TEXT);
    SgCell *relevance = sg_table_add(table, "relevance", SG_REAL);
    SgCell *document_page = sg_table_add(table, "document_page", SG_INTEGER);
    SgCell *linked_from = sg_table_add(table, "linked_from", SG_TEXT);
    for (size_t row = 0; row < answers->len; row++) {
        const SgMatchingPage *answer = &g_array_index(answers, SgMatchingPage, row);
        const SgUrlRecord *record = &search->analysis->site->urls[answer->page];
        url[row].text = record->url;
        title[row].text = record->title;
        backlinks[row].integer = search->backlinks[answer->page];
        snippet[row].text = keep_snippet(table, answer, search->options->marked);
        relevance[row].real = answer->relevance;
        document_page[row] = sg_document_page_cell(answer->evidence_page);
        linked_from[row] =
            sg_linked_from_cell(search->analysis->site, search->referrers, answer->page);
    }
    return add_page_columns(search, answers, table, error) ? g_steal_pointer(&table) : NULL;
}

/* Takes ownership of `*query` if the snippets are deferred. */
static void list_pages(const Search *search, SgPatterns **query, SgSearchResult *result,
                       GError **error) {
    SgSearchOptions options = *search->options;
    /* If the pages must be read anyway, their snippets cost nothing more. */
    options.defers_snippets &= options.store && !options.no_index && sg_index_covers_query(*query);
    options.defers_snippets &= !search->referrers; /* They give the page within a document. */
    SgNeed need = need_of(&options);
    g_autoptr(GArray) answers = find_answers(search, *query, need, error);
    result->table = answers ? page_table(search, answers, error) : NULL;
    if (!result->table || need != SG_NEED_MATCH)
        return;
    options.no_index = result->warnings; /* It would fail again. */
    uint32_t *pages = g_new(uint32_t, answers->len);
    for (size_t row = 0; row < answers->len; row++)
        pages[row] = g_array_index(answers, SgMatchingPage, row).page;
    result->deferred = g_new(struct SgDeferredSnippets, 1);
    *result->deferred =
        (struct SgDeferredSnippets){search->analysis, options, g_steal_pointer(query), pages};
}

static int compare_with_answer(const void *page, const void *answer) {
    uint32_t a = *(const uint32_t *)page;
    uint32_t b = ((const SgMatchingPage *)answer)->page;
    return (a > b) - (a < b);
}

bool sg_search_add_snippets(const SgSearchResult *result, const size_t *rows, SgTable *shown,
                            GError **error) {
    const struct SgDeferredSnippets *deferred = result->deferred;
    if (!deferred || !sg_table_find(shown, "snippet") || shown->row_count == 0)
        return true;
    g_autofree bool *is_shown = g_new0(bool, deferred->analysis->site->url_count);
    for (size_t i = 0; i < shown->row_count; i++)
        is_shown[deferred->pages[rows[i]]] = true;
    g_auto(GStrv) ignored_warnings = NULL;
    Search search = {deferred->analysis, &deferred->options, NULL, is_shown,
                     .warnings = &ignored_warnings};
    g_autoptr(GArray) answers = find_answers(&search, deferred->query, SG_NEED_EVIDENCE, error);
    for (size_t k = 0; answers && k < shown->columns->len; k++) {
        const SgColumn *column = sg_table_at(shown, k);
        for (size_t i = 0; g_str_equal(column->name, "snippet") && i < shown->row_count; i++) {
            const SgMatchingPage *answer =
                bsearch(&deferred->pages[rows[i]], answers->data, answers->len, sizeof *answer,
                        compare_with_answer);
            column->cells[i].text =
                answer ? keep_snippet(shown, answer, deferred->options.marked) : NULL;
        }
    }
    return answers;
}

static SgTable *entity_table(const Search *search, const SgPatterns *query, SgEntityTypes types,
                             GError **error) {
    SgSite *site = search->analysis->site;
    g_autofree uint32_t *pages = g_new(uint32_t, site->url_count + 1);
    size_t count = 0;
    if (query->items->len > 0) {
        g_autoptr(GArray) answers = find_answers(search, query, SG_NEED_MATCH, error);
        if (!answers)
            return NULL;
        for (; count < answers->len; count++)
            pages[count] = g_array_index(answers, SgMatchingPage, count).page;
    } else {
        for (uint32_t page = 0; page < site->url_count; page++)
            if (search->eligible[page])
                pages[count++] = page;
    }
    const SgEntityMentions *mentions = search->options->mentions;
    g_autoptr(SgEntityMentions) own = NULL;
    if (!mentions)
        mentions = own = sg_entity_mentions_collect(site, pages, count,
                                                    search->analysis->options.threads, error);
    return mentions ? sg_entity_table(site, mentions, pages, count, types) : NULL;
}

static bool is_in_scope(const SgAnalysis *analysis, uint32_t url) {
    const SgUrlRecord *record = &analysis->site->urls[url];
    if (url < sg_site_page_count(analysis->site))
        return analysis->view->rows[url] != SG_NONE;
    return sg_url_is_document(record) &&
           !(analysis->filter && sg_url_filter_refusal(analysis->filter, record->url));
}

SgSearchResult *sg_search(SgAnalysis *analysis, const char *query, const SgSearchOptions *options,
                          GError **error) {
    SgEntityTypes types = 0;
    for (char **name = options->entities; name && *name; name++)
        if (!sg_entity_types_add(&types, *name, error))
            return NULL;
    g_autoptr(SgPatterns) patterns = sg_patterns_of_query(query, &types, error);
    if (!patterns || !sg_require_text(analysis->site, error))
        return NULL;

    SgSite *site = analysis->site;
    g_autofree SgDocumentReferrers *referrers = NULL;
    if (sg_site_text_end(site) > sg_site_page_count(site) &&
        !(referrers = sg_document_referrers(site, error)))
        return NULL;
    g_autofree uint32_t *backlinks = count_backlinks(site, referrers);
    g_autofree bool *eligible = g_new(bool, site->url_count);
    for (uint32_t url = 0; url < site->url_count; url++)
        eligible[url] = is_in_scope(analysis, url) && backlinks[url] >= options->min_backlinks;

    g_autoptr(SgSearchResult) result = g_new0(SgSearchResult, 1);
    result->has_entities = types;
    Search search = {analysis, options, backlinks, eligible, &result->warnings, referrers};
    if (types)
        result->table = entity_table(&search, patterns, types, error);
    else
        list_pages(&search, &patterns, result, error);
    g_auto(GStrv) warnings = sg_languages_warnings(options->languages);
    sg_strv_extend(&result->warnings, warnings);
    sg_add_document_warning(site, &result->warnings);
    return result->table ? g_steal_pointer(&result) : NULL;
}

void sg_search_result_free(SgSearchResult *result) {
    if (!result)
        return;
    sg_table_free(result->table);
    g_strfreev(result->warnings);
    if (result->deferred) {
        sg_patterns_free(result->deferred->query);
        g_free(result->deferred->pages);
    }
    g_free(result->deferred);
    g_free(result);
}
