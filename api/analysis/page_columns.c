#include "api/analysis/page_columns.h"

#include "api/analysis/fact_columns.h"
#include "api/analysis/focus_columns.h"
#include "api/analysis/page_sections.h"
#include "api/analysis/record_columns.h"
#include "base/error.h"
#include "base/strv.h"
#include "graph/indexing.h"
#include "graph/left_out.h"
#include "metrics/betweenness.h"
#include "metrics/distances/estimates.h"
#include "metrics/ranks.h"
#include "metrics/roles/indexes.h"
#include "metrics/row_groups.h"
#include "metrics/structure.h"

const char *const sg_default_page_columns[] = {
    "url", "title", "depth", "inlinks", "outlinks", "pagerank", "section", "kind", NULL,
};

static bool make_shapes(SgAnalysis *analysis, GError **error) {
    const SgView *view = analysis->view;
    g_autofree const char **shapes = sg_left_out_shapes(analysis->site, analysis->names, error);
    SgCell *cells = shapes ? sg_table_add(analysis->pages, "shape", SG_TEXT) : NULL;
    for (uint32_t row = 0; cells && !view->groups && row < view->row_count; row++)
        cells[row].text = shapes[view->urls[row]];
    return shapes;
}

static bool make_indexable(SgAnalysis *analysis, GError **error) {
    const SgView *view = analysis->view;
    if (!sg_site_urls(analysis->site, error) || !sg_site_links(analysis->site, error))
        return false;
    g_autofree SgIndexing *indexing = sg_find_indexing(analysis->site);
    SgCell *indexable = sg_table_add(analysis->pages, "indexable", SG_BOOLEAN);
    SgCell *reason = sg_table_add(analysis->pages, "indexable_reason", SG_TEXT);
    for (uint32_t row = 0; !view->groups && row < view->row_count; row++) {
        SgIndexing own = indexing[view->urls[row]];
        if (own != SG_INDEXING_UNKNOWN)
            indexable[row].integer = own == SG_INDEXABLE;
        reason[row].text = sg_indexing_reason(own);
    }
    return true;
}

static bool make_depths(SgAnalysis *analysis, GError **error) {
    (void)error;
    sg_add_depths(analysis->view->graph, analysis->view->start, analysis->pages);
    return true;
}

/* No page of the graph links to an orphan, but an orphan has links of its own. */
static bool add_orphan_degrees(SgAnalysis *analysis, const bool *left_out, const char *in,
                               const char *out, GError **error) {
    const SgView *view = analysis->view;
    const SgGraph *graph = view->graph;
    if (view->row_count == graph->node_count)
        return true;
    if (!sg_site_urls(analysis->site, error) || !sg_site_links(analysis->site, error))
        return false;
    g_autoptr(SgGraph) orphan_links = sg_view_orphan_links(view, left_out);
    SgCell *inlinks = sg_table_find(analysis->pages, in)->cells;
    SgCell *outlinks = sg_table_find(analysis->pages, out)->cells;
    for (uint32_t row = graph->node_count; row < view->row_count; row++) {
        inlinks[row].integer = 0;
        outlinks[row].integer = sg_graph_outdegree(orphan_links, row);
    }
    return true;
}

static bool make_degrees(SgAnalysis *analysis, GError **error) {
    sg_add_degrees(analysis->view->graph, "inlinks", "outlinks", analysis->pages);
    return add_orphan_degrees(analysis, sg_analysis_ignored_links(analysis), "inlinks", "outlinks",
                              error);
}

static bool make_content_degrees(SgAnalysis *analysis, GError **error) {
    const char *in = "content_inlinks", *out = "content_outlinks";
    const bool *templates = sg_analysis_template_edges(analysis, error);
    if (!templates)
        return false;
    sg_add_degrees_without(analysis->view->graph, templates, in, out, analysis->pages);
    return add_orphan_degrees(analysis, analysis->template_links, in, out, error);
}

static bool make_communities(SgAnalysis *analysis, GError **error) {
    sg_analysis_suspend_links(analysis);
    bool has_communities = sg_add_communities(analysis->view->graph, analysis->pages, error);
    return sg_analysis_resume_links(analysis, has_communities, error);
}

static bool make_components(SgAnalysis *analysis, GError **error) {
    return sg_add_components(analysis->view->graph, analysis->pages, error);
}

static bool make_bow_tie(SgAnalysis *analysis, GError **error) {
    return sg_add_bow_tie(analysis->view->graph, analysis->pages, error);
}

static bool make_only_through(SgAnalysis *analysis, GError **error) {
    (void)error;
    sg_add_only_through(analysis->view->graph, analysis->view->start, analysis->pages);
    return true;
}

static bool make_pagerank(SgAnalysis *analysis, GError **error) {
    return sg_add_pagerank(analysis->view->graph, analysis->pages, error);
}

static bool make_hubs_and_authorities(SgAnalysis *analysis, GError **error) {
    (void)error;
    if (!sg_add_hubs_and_authorities(analysis->view->graph, analysis->pages)) {
        sg_strv_take(&analysis->estimated_columns, g_strdup("hub"));
        sg_strv_take(&analysis->estimated_columns, g_strdup("authority"));
    }
    return true;
}

/* The number of nodes to sample for `column`: `default_size`, or all if it must be exact. */
static uint32_t sample_size(SgAnalysis *analysis, const char *column, uint32_t default_size) {
    uint32_t all = analysis->view->graph->node_count;
    if (analysis->options.exact || default_size >= all)
        return all;
    sg_strv_take(&analysis->estimated_columns, g_strdup(column));
    analysis->has_samples = true;
    return default_size;
}

static bool make_closeness(SgAnalysis *analysis, GError **error) {
    (void)error;
    const SgGraph *graph = analysis->view->graph;
    uint32_t targets = sample_size(analysis, "closeness",
                                   graph->node_count > SG_MAX_EXACT_NODES ? SG_DISTANCE_SAMPLE
                                                                          : graph->node_count);
    sg_add_closeness(graph, targets, analysis->options.threads, analysis->pages);
    return true;
}

static bool make_betweenness(SgAnalysis *analysis, GError **error) {
    const SgGraph *graph = analysis->view->graph;
    uint32_t sources = sample_size(analysis, "betweenness", sg_betweenness_sources(graph));
    return sg_add_betweenness(graph, sources, analysis->options.threads, analysis->pages, error);
}

static bool make_sections(SgAnalysis *analysis, GError **error) {
    const SgView *view = analysis->view;
    if (!view->groups && !sg_analysis_sections(analysis, error))
        return false;
    SgCell *cells = sg_table_add(analysis->pages, "section", SG_TEXT);
    for (uint32_t row = 0; row < view->row_count; row++)
        cells[row].text = view->groups ? view->groups[row] : analysis->sections[view->urls[row]];
    return true;
}

static bool make_parents(SgAnalysis *analysis, GError **error) {
    const uint32_t *parents = sg_analysis_parents(analysis, error);
    if (!parents || !sg_analysis_require(analysis, (const char *[]){"url", NULL}, error))
        return false;
    const SgCell *urls = sg_table_cells(analysis->pages, "url");
    SgCell *cells = sg_table_add(analysis->pages, "parent", SG_TEXT);
    for (uint32_t row = 0; row < analysis->view->row_count; row++)
        cells[row].text = parents[row] == SG_NONE ? NULL : urls[parents[row]].text;
    return true;
}

/* How many URLs a row stands for: one, unless it is a group. */
static bool make_sizes(SgAnalysis *analysis, GError **error) {
    (void)error;
    const SgView *view = analysis->view;
    SgCell *cells = sg_table_add(analysis->pages, "pages", SG_INTEGER);
    for (uint32_t row = 0; row < view->row_count; row++)
        cells[row].integer = 0;
    for (uint32_t url = 0; url < analysis->site->url_count; url++)
        if (view->rows[url] != SG_NONE)
            cells[view->rows[url]].integer++;
    return true;
}

static bool make_words(SgAnalysis *analysis, GError **error) {
    const SgContent *content = sg_analysis_content(analysis, error);
    if (!content)
        return false;
    SgCell *words = sg_table_add(analysis->pages, "words", SG_INTEGER);
    SgCell *own_words = sg_table_add(analysis->pages, "own_words", SG_INTEGER);
    for (uint32_t page = 0; page < content->page_count; page++) {
        uint32_t row = analysis->view->rows[page];
        if (row == SG_NONE || !content->pages[page].is_read)
            continue;
        words[row].integer = MAX(words[row].integer, 0) + content->pages[page].words;
        own_words[row].integer = MAX(own_words[row].integer, 0) + content->pages[page].own_words;
    }
    return true;
}

static bool make_roles(SgAnalysis *analysis, GError **error) {
    const SgView *view = analysis->view;
    const SgContent *content = sg_analysis_content(analysis, error);
    const bool *is_template = content ? sg_analysis_template_links(analysis, error) : NULL;
    if (!is_template)
        return false;
    const SgRoles *roles = analysis->roles;
    g_autofree bool *indexes = sg_find_indexes(analysis->site, roles, content, is_template);
    SgCell *cells = sg_table_add(analysis->pages, "role", SG_TEXT);
    for (uint32_t row = 0; !view->groups && row < view->row_count; row++) {
        uint32_t url = view->urls[row];
        if (url < roles->page_count)
            cells[row].text =
                sg_role_names[indexes[url] ? SG_ROLE_LISTING : roles->pages[url].role];
    }
    return true;
}

static bool make_generated(SgAnalysis *analysis, GError **error) {
    const SgView *view = analysis->view;
    const SgRoles *roles = sg_analysis_roles(analysis, error);
    if (!roles)
        return false;
    SgCell *cells = sg_table_add(analysis->pages, "generated", SG_BOOLEAN);
    for (uint32_t row = 0; row < view->row_count; row++)
        cells[row].integer = !view->groups && view->urls[row] < roles->page_count &&
                             sg_is_generated(&roles->pages[view->urls[row]]);
    return true;
}

static bool make_layout(SgAnalysis *analysis, GError **error) {
    const SgAnalysisOptions *options = &analysis->options;
    if (!sg_analysis_require(analysis, (const char *[]){"section", NULL}, error) ||
        (options->layout == SG_LAYOUT_TREE && !sg_analysis_parents(analysis, error)))
        return false;
    const SgGraph *graph = analysis->view->graph;
    analysis->structural = g_new0(bool, (size_t)graph->edge_count + 1);
    /* Keeps each named section together. By links alone, a blog's posts would be placed by date,
     * and its categories scattered. */
    g_autofree uint32_t *groups =
        analysis->has_named_sections && !analysis->view->groups
            ? sg_first_rows_of_groups(sg_table_find(analysis->pages, "section"), graph->node_count)
            : NULL;
    SgLayoutOptions layout = {
        .groups = groups,
        .parents = analysis->parents,
        .kind = options->layout,
        .seed = options->seed,
        .threads = options->threads,
        .start = analysis->view->start,
        .structural = analysis->structural,
    };
    sg_analysis_suspend_links(analysis);
    sg_layout(graph, &layout, analysis->pages);
    return sg_analysis_resume_links(analysis, true, error);
}

static const struct {
    const char *name;
    bool (*make)(SgAnalysis *analysis, GError **error);
} page_columns[] = {
    {"url", sg_make_identity_columns},
    {"title", sg_make_identity_columns},
    {"kind", sg_make_identity_columns},
    {"orphan", sg_make_identity_columns},
    {"status", sg_make_identity_columns},
    {"reason", sg_make_response_columns},
    {"content_type", sg_make_response_columns},
    {"bytes", sg_make_response_columns},
    {"response_ms", sg_make_response_columns},
    {"redirect", sg_make_response_columns},
    {"original", sg_make_response_columns},
    {"canonical", sg_make_directive_columns},
    {"noindex", sg_make_directive_columns},
    {"in_sitemap", sg_make_directive_columns},
    {"rendered", sg_make_response_columns},
    {"text_by_script", sg_make_response_columns},
    {"indexable", make_indexable},
    {"indexable_reason", make_indexable},
    {"shape", make_shapes},
    {"depth", make_depths},
    {"inlinks", make_degrees},
    {"outlinks", make_degrees},
    {"pagerank", make_pagerank},
    {"section", make_sections},
    {"parent", make_parents},
    {"x", make_layout},
    {"y", make_layout},
    {"content_inlinks", make_content_degrees},
    {"content_outlinks", make_content_degrees},
    {"community", make_communities},
    {"component", make_components},
    {"bow_tie", make_bow_tie},
    {"only_through", make_only_through},
    {"pages", make_sizes},
    {"words", make_words},
    {"own_words", make_words},
    {"description", sg_make_fact_columns},
    {"h1", sg_make_fact_columns},
    {"language", sg_make_fact_columns},
    {"role", make_roles},
    {"generated", make_generated},
    {"relevance", sg_make_relevance},
    {"class", sg_make_classes},
    {"hub", make_hubs_and_authorities},
    {"authority", make_hubs_and_authorities},
    {"closeness", make_closeness},
    {"betweenness", make_betweenness},
};

bool sg_is_page_column(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(page_columns); i++)
        if (g_str_equal(page_columns[i].name, name))
            return true;
    return false;
}

bool sg_is_column_name_taken(const SgAnalysis *analysis, const char *name) {
    static const char *const added_later[] = {"matches", "sample",    "marked", "size",
                                              "color",   "estimated", NULL};
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_strv_contains(added_later, lower) || sg_table_find(analysis->pages, lower) ||
           sg_is_page_column(lower);
}

/* Adds the column, with any others that the same computation gives. */
static bool make_column(SgAnalysis *analysis, const char *name, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(page_columns); i++) {
        if (g_str_equal(page_columns[i].name, name))
            return page_columns[i].make(analysis, error);
        g_strv_builder_add(builder, page_columns[i].name);
    }
    for (size_t i = 0; i < analysis->pages->columns->len; i++)
        if (!sg_is_page_column(sg_table_at(analysis->pages, i)->name))
            g_strv_builder_add(builder, sg_table_at(analysis->pages, i)->name);
    g_auto(GStrv) known = g_strv_builder_end(builder);
    return sg_fail_unknown(error, "column", name, (const char *const *)known);
}

bool sg_analysis_require(SgAnalysis *analysis, const char *const *names, GError **error) {
    for (; *names; names++) {
        if (sg_table_find(analysis->pages, *names))
            continue;
        if (!make_column(analysis, *names, error))
            return false;
        sg_analysis_end_step(analysis);
    }
    return true;
}

char **sg_shown_page_columns(const SgAnalysis *analysis) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_addv(names, (const char **)sg_default_page_columns);
    if (analysis->extracted_columns)
        g_strv_builder_addv(names, (const char **)analysis->extracted_columns);
    if (analysis->data_columns)
        g_strv_builder_addv(names, (const char **)analysis->data_columns);
    if (analysis->match_columns)
        g_strv_builder_addv(names, (const char **)analysis->match_columns);
    return g_strv_builder_end(names);
}
