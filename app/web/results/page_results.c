/* Results for one page, or for any other address of a site. */
#include "api/analysis/click_path.h"
#include "api/analysis/find_url.h"
#include "app/web/results/results.h"
#include "base/strv.h"

static uint32_t find_url(const SgResultTask *task, const char *field, GError **error) {
    const char *typed = sg_web_request_require(task->request, field, error);
    return typed ? sg_find_typed_url(task->opened->analysis->site, typed, error) : SG_NONE;
}

/* The little that is known of an address that is no page. */
static SgTable *address_facts(const SgSite *site, uint32_t url) {
    const SgUrlRecord *record = &site->urls[url];
    SgTable *table = sg_table_new(1);
    sg_table_add(table, "url", SG_TEXT)->text = record->url;
    sg_table_add(table, "kind", SG_TEXT)->text = sg_url_kind_names[record->kind];
    sg_table_add(table, "reason", SG_TEXT)->text = record->reason;
    sg_table_add(table, "content_type", SG_TEXT)->text = record->content_type;
    if (record->status)
        sg_table_add(table, "status", SG_INTEGER)->integer = record->status;
    if (record->redirect != SG_NONE)
        sg_table_add(table, "redirect", SG_TEXT)->text = site->urls[record->redirect].url;
    return table;
}

static SgTable *facts(const SgResultTask *task, GError **error) {
    static const char *const columns[] = {
        "url",      "title", "kind",      "status",           "reason",    "section",
        "parent",   "role",  "depth",     "inlinks",          "outlinks",  "content_inlinks",
        "pagerank", "words", "indexable", "indexable_reason", "canonical", "in_sitemap",
        "rendered", "bytes", "h1",        "description",      "language",  "response_ms",
        NULL};
    SgAnalysis *analysis = task->opened->analysis;
    uint32_t url = find_url(task, "url", error);
    if (url == SG_NONE)
        return NULL;
    size_t row = analysis->view->rows[url];
    if (row == SG_NONE)
        return sg_reword_column(address_facts(analysis->site, url), "reason");
    g_auto(GStrv) names = g_strdupv((char **)columns);
    sg_strv_extend(&names, analysis->data_columns);
    if (!sg_analysis_require(analysis, columns, error))
        return NULL;
    return sg_reword_column(
        sg_table_select(analysis->pages, (const char *const *)names, &row, 1, error), "reason");
}

static SgTable *click_path(const SgResultTask *task, GError **error) {
    const char *url = sg_web_request_require(task->request, "url", error);
    return url ? sg_click_path(task->opened->analysis, NULL, url, error) : NULL;
}

/* The page at the other end of a link to or from `url`, or SG_NONE. As in the column `inlinks`,
 * orphans are not counted as sources. */
static uint32_t neighbour_by(const SgSite *site, const SgLink *link, uint32_t url, bool inward) {
    if (inward ? link->source >= site->graph->node_count : link->source != url)
        return SG_NONE;
    uint32_t target = sg_url_landing(site->urls, link->target);
    if (inward)
        return link->source != url && (target == url || link->target == url) ? link->source
                                                                             : SG_NONE;
    return target != url && target < sg_site_page_count(site) ? target : SG_NONE;
}

static void add_anchor(char ***anchors, const char *anchor) {
    enum { MAX_ANCHORS = 5 };
    if (*anchor && g_strv_length(*anchors) < MAX_ANCHORS &&
        !g_strv_contains((const char *const *)*anchors, anchor))
        sg_strv_take(anchors, g_strdup(anchor));
}

/* The pages that link `to` an address, or that are linked `from` one, with the links' texts. */
static SgTable *neighbours(const SgResultTask *task, GError **error) {
    const SgSite *site = task->opened->analysis->site;
    const uint32_t *view_rows = task->opened->analysis->view->rows;
    bool inward = sg_web_request_text(task->request, "to");
    uint32_t url = find_url(task, inward ? "to" : "from", error);
    if (url == SG_NONE)
        return NULL;
    g_autofree char ***anchors = g_new0(char **, task->opened->pages->row_count + 1);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(size_t));
    const SgLinks *links = site->links;
    for (const SgLink *link = links->items; link < links->items + links->count; link++) {
        uint32_t other = neighbour_by(site, link, url, inward);
        size_t row = other == SG_NONE ? SG_NONE : view_rows[other];
        if (row == SG_NONE)
            continue;
        if (!anchors[row]) {
            anchors[row] = g_new0(char *, 1);
            g_array_append_val(rows, row);
        }
        add_anchor(&anchors[row], links->texts[link->anchor]);
    }
    SgTable *table =
        sg_table_select(task->opened->pages, NULL, (size_t *)rows->data, rows->len, NULL);
    SgCell *cells = sg_table_add(table, "anchor", SG_TEXT);
    for (guint i = 0; i < rows->len; i++) {
        g_auto(GStrv) texts = anchors[g_array_index(rows, size_t, i)];
        g_autofree char *joined = g_strjoinv(" · ", texts);
        cells[i].text = sg_table_keep(table, joined);
    }
    return table;
}

/* The links of a page that lead to no page: to files, to other sites, or nowhere. */
static SgTable *other_links(const SgResultTask *task, GError **error) {
    const SgSite *site = task->opened->analysis->site;
    uint32_t url = find_url(task, "url", error);
    if (url == SG_NONE)
        return NULL;
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "url", SG_TEXT);
    sg_table_add(table, "anchor", SG_TEXT);
    sg_table_add(table, "kind", SG_TEXT);
    sg_table_add(table, "reason", SG_TEXT);
    sg_table_add(table, "status", SG_INTEGER);
    const SgLinks *links = site->links;
    for (const SgLink *link = links->items; link < links->items + links->count; link++) {
        if (link->source != url ||
            sg_url_landing(site->urls, link->target) < sg_site_page_count(site))
            continue;
        const SgUrlRecord *target = &site->urls[link->target];
        sg_table_append(table,
                        (SgCell[]){{.text = target->url},
                                   {.text = links->texts[link->anchor]},
                                   {.text = sg_url_kind_names[target->kind]},
                                   {.text = target->reason},
                                   {.integer = target->status ? target->status : SG_NULL_INTEGER}});
    }
    return sg_reword_column(table, "reason");
}

#define FOLLOWING "Following links"

const SgResultKind sg_page_results[] = {
    {"page", "Reading the page", facts, .fields = {"url"}, .is_interactive = true},
    {"path", FOLLOWING, click_path, .fields = {"url"}, .is_interactive = true},
    {"neighbours", FOLLOWING, neighbours, .fields = {"to", "from"}, .is_read_only = true,
     .is_interactive = true},
    {"other-links", FOLLOWING, other_links, .fields = {"url"}, .is_read_only = true,
     .is_interactive = true},
    {0},
};
