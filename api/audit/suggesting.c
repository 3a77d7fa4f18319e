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

static SgTable *suggest_by_topic(SgAnalysis *analysis, uint32_t target, uint32_t count,
                                 bool only_safe, GError **error) {
    SgSite *site = analysis->site;
    g_autoptr(SgSiteText) text = sg_analysis_site_text(analysis, error);
    const bool *template_links = text ? sg_analysis_template_links(analysis, error) : NULL;
    if (!template_links)
        return NULL;
    g_autofree SgIndexing *indexing = sg_find_intended_indexing(site);
    if (target != SG_NONE && indexing[target] != SG_INDEXABLE) {
        sg_fail(error, "%s is not indexable (%s), so no links to it are suggested",
                site->urls[target].url, sg_indexing_reason(indexing[target]));
        return NULL;
    }
    g_autofree bool *eligible = g_new(bool, (size_t)sg_site_page_count(site) + 1);
    for (uint32_t page = 0; page < sg_site_page_count(site); page++)
        eligible[page] = indexing[page] == SG_INDEXABLE &&
                         (page == target || !sg_is_generated(&text->roles->pages[page]));
    g_autofree bool *shown = sg_find_shown(site, analysis->filter);
    g_autofree double *favour = sg_page_favour(analysis);
    SgTopicInput input = {text, eligible, shown, template_links, favour, target, only_safe};
    g_autoptr(GArray) links = sg_suggest_topic_links(&input, count, error);
    return links ? table_of_links(analysis, links) : NULL;
}

SgTable *sg_topic_suggestions_table(SgAnalysis *analysis, uint32_t count, GError **error) {
    if (!sg_site_urls(analysis->site, error))
        return NULL;
    return sg_site_has_text(analysis->site)
               ? suggest_by_topic(analysis, SG_NONE, count, true, error)
               : table_of_links(analysis, NULL);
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
                            !has_limit && !options->to, error);
}
