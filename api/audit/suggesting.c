#include "api/audit/suggesting.h"

#include "api/analysis/find_url.h"
#include "api/audit/site_text.h"
#include "base/error.h"
#include "restructure/audit/indexable.h"
#include "restructure/suggest/topic/topic_links.h"

static const char *const by_names[] = {"depth", "topic", NULL};

static const SgOption suggest_options[] = {
    SG_OPTION(SgSuggestOptions, by, "by", "WHAT", choice,
              "Links that save clicks (the default), or that fit the text", .choices = by_names),
    SG_OPTION(SgSuggestOptions, to, "to", "URL", text, "Where the text could link this page from"),
    {0},
};

const SgOptionGroup sg_suggest_group = {.title = "Links",
                                        .options = suggest_options,
                                        .defaults =
                                            &(SgSuggestOptions){.by = SG_SUGGEST_BY_DEFAULT},
                                        .size = sizeof(SgSuggestOptions)};

bool sg_suggests_by_topic(const SgSuggestOptions *options) {
    return options->by == SG_SUGGEST_BY_TOPIC || options->to;
}

static SgTable *table_of_links(const SgAnalysis *analysis, const GArray *links) {
    SgTable *table = sg_table_new(links ? links->len : 0);
    SgCell *source = sg_table_add(table, "source", SG_TEXT);
    SgCell *target = sg_table_add(table, "target", SG_TEXT);
    SgCell *anchor = sg_table_add(table, "anchor", SG_TEXT);
    SgCell *passage = sg_table_add(table, "passage", SG_TEXT);
    SgCell *score = sg_table_add(table, "score", SG_REAL);
    SgCell *reason = sg_table_add(table, "reason", SG_TEXT);
    const SgWeights *weights = analysis->weights;
    SgCell *weight = weights ? sg_weights_add_column(table, weights) : NULL;
    for (size_t row = 0; row < table->row_count; row++) {
        const SgTopicLink *link = &g_array_index(links, SgTopicLink, row);
        source[row].text = analysis->site->urls[link->source].url;
        target[row].text = analysis->site->urls[link->target].url;
        anchor[row].text = sg_table_keep(table, link->anchor);
        passage[row].text = sg_table_keep(table, link->passage);
        score[row].real = round(1000 * link->score) / 1000;
        reason[row].text = sg_table_keep(table, link->reason);
        if (weights)
            weight[row] = sg_weights_cell(weights, weights->of_url[link->target]);
    }
    return table;
}

/* `only` is NULL, or says by page whether to read it. */
static SgTable *suggest_by_topic(SgAnalysis *analysis, uint32_t target, uint32_t count,
                                 bool only_safe, const bool *only, GError **error) {
    SgSite *site = analysis->site;
    g_autoptr(SgSiteText) text = sg_analysis_site_text(analysis, error);
    const bool *template_links = text ? sg_analysis_template_links(analysis, error) : NULL;
    if (!template_links)
        return NULL;
    text->only = only;
    g_autofree SgIndexing *indexing = sg_find_intended_indexing(site);
    if (target != SG_NONE && indexing[target] != SG_INDEXABLE) {
        sg_fail(error, "%s is not indexable (%s), so no links to it are suggested",
                site->urls[target].url, sg_indexing_reason(indexing[target]));
        return NULL;
    }
    g_autofree bool *eligible = g_new(bool, (size_t)sg_site_page_count(site) + 1);
    for (uint32_t page = 0; page < sg_site_page_count(site); page++)
        eligible[page] = indexing[page] == SG_INDEXABLE && (!only || only[page]) &&
                         (page == target || !sg_is_generated(&text->roles->pages[page]));
    g_autofree bool *shown = sg_find_shown(site, analysis->filter);
    g_autofree double *favour = sg_page_favour(analysis);
    SgTopicInput input = {text, eligible, shown, template_links, favour, target, only_safe};
    g_autoptr(GArray) links = sg_suggest_topic_links(&input, count, error);
    return links ? table_of_links(analysis, links) : NULL;
}

/* A new array by page: those of most weight, and then of most inlinks, up to a total size of their
 * HTML. NULL if all fit. */
static bool *choose_main_pages(const SgAnalysis *analysis, const SgRoles *roles,
                               uint32_t *chosen_count) {
    enum { MIN_PAGES = 100, MAX_PAGES = 2000, MAX_BYTES = 16 << 20 };
    const SgSite *site = analysis->site;
    const SgGraph *inlinks = sg_graph_reversed(site->graph);
    g_autoptr(SgTable) ranks = sg_table_new(site->graph->node_count);
    SgCell *weights = sg_table_add(ranks, "weight", SG_REAL);
    SgCell *degrees = sg_table_add(ranks, "inlinks", SG_INTEGER);
    uint64_t count = 0, bytes = 0;
    for (uint32_t page = 0; page < ranks->row_count; page++) {
        weights[page].real = analysis->weights ? analysis->weights->of_url[page] : 0;
        degrees[page].integer = sg_graph_outdegree(inlinks, page);
        if (!sg_is_generated(&roles->pages[page])) {
            count++;
            bytes += site->urls[page].size;
        }
    }
    *chosen_count = 0;
    if (count <= MIN_PAGES || (count <= MAX_PAGES && bytes <= MAX_BYTES))
        return NULL;
    /* A few huge indexes would use up the allowance. On some sites, though, every page is large. */
    uint64_t max_size = MAX(MAX_BYTES / MIN_PAGES, 2 * bytes / count);
    const SgSortKey keys[] = {{sg_table_at(ranks, 0), true}, {sg_table_at(ranks, 1), true}};
    g_autofree size_t *order = sg_table_order(ranks, keys, G_N_ELEMENTS(keys));
    bool *chosen = g_new0(bool, sg_site_page_count(site));
    bytes = 0;
    for (size_t i = 0; i < ranks->row_count && *chosen_count < MAX_PAGES &&
                       (bytes < MAX_BYTES || *chosen_count < MIN_PAGES);
         i++) {
        uint64_t size = site->urls[order[i]].size;
        if (sg_is_generated(&roles->pages[order[i]]) || size > max_size)
            continue;
        chosen[order[i]] = true;
        bytes += size;
        ++*chosen_count;
    }
    return chosen;
}

SgTable *sg_main_topic_suggestions(SgAnalysis *analysis, uint32_t *pages_read, GError **error) {
    *pages_read = 0;
    if (!sg_site_urls(analysis->site, error))
        return NULL;
    if (!sg_site_has_text(analysis->site))
        return table_of_links(analysis, NULL);
    const SgRoles *roles = sg_analysis_roles(analysis, error);
    if (!roles)
        return NULL;
    g_autofree bool *only = choose_main_pages(analysis, roles, pages_read);
    return suggest_by_topic(analysis, SG_NONE, SG_DEFAULT_TOPIC_SUGGESTION_COUNT, true, only,
                            error);
}

static SgTable *suggest_by_depth(SgAnalysis *analysis, const char *store, uint32_t limit,
                                 GError **error) {
    enum { MAX_SUGGESTIONS = 1000 };
    uint32_t count = limit == UINT32_MAX ? SG_DEFAULT_SUGGESTION_COUNT : limit;
    if (count > MAX_SUGGESTIONS)
        sg_fail_usage(error, "`limit`: suggest finds at most %d links", MAX_SUGGESTIONS);
    else if (analysis->site->start == SG_NONE)
        sg_fail(error, "%s has no start page to count clicks from; import it with `start`", store);
    else
        return sg_suggestions_table(analysis, count, error);
    return NULL;
}

SgTable *sg_suggest(SgAnalysis *analysis, const char *store, const SgSuggestOptions *options,
                    uint32_t limit, GError **error) {
    if (options->to && options->by == SG_SUGGEST_BY_DEPTH) {
        sg_fail_usage(error, "`to` finds links by topic, and does not go with `by` depth");
        return NULL;
    }
    if (!sg_suggests_by_topic(options))
        return suggest_by_depth(analysis, store, limit, error);
    uint32_t target = SG_NONE;
    if (options->to && (target = sg_find_typed_page(analysis->site, options->to, error)) == SG_NONE)
        return NULL;
    bool has_limit = limit != UINT32_MAX;
    return suggest_by_topic(analysis, target, has_limit ? limit : SG_DEFAULT_TOPIC_SUGGESTION_COUNT,
                            !has_limit && !options->to, NULL, error);
}
