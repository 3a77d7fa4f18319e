#include "graph/view.h"

const char *const sg_node_choice_names[] = {"pages", "all", "indexable", NULL};

static void set_graph(SgView *view, SgGraph *graph) {
    sg_graph_free(view->own_graph);
    view->graph = view->own_graph = graph;
}

static void add_edge(GArray *edges, uint32_t source, uint32_t target, uint32_t weight) {
    if (source != SG_NONE && target != SG_NONE)
        g_array_append_vals(edges, &(SgEdge){source, target, weight}, 1);
}

/* A link to a redirect gives an edge to the redirect, and also, as in the page graph, one to its
 * final target. So no page is deeper here than there. */
static SgGraph *graph_of_all(const SgView *view, const bool *left_out) {
    const SgSite *site = view->site;
    const uint32_t *rows = view->rows;
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(SgEdge));
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        if (left_out && left_out[i])
            continue;
        uint32_t landing = sg_url_landing(site->urls, link->target);
        add_edge(edges, rows[link->source], rows[link->target], 1);
        if (landing != link->target && landing != SG_NONE &&
            site->urls[landing].kind == SG_URL_PAGE)
            add_edge(edges, rows[link->source], rows[landing], 1);
    }
    for (uint32_t url = 0; url < site->url_count; url++)
        if (site->urls[url].redirect != SG_NONE)
            add_edge(edges, rows[url], rows[site->urls[url].redirect], 1);
    return sg_graph_new(view->row_count, (SgEdge *)edges->data, edges->len);
}

/* The links from the rows `first` up to `end`, to any row below `end`. */
static SgGraph *graph_of_rows(const SgView *view, uint32_t first, uint32_t end,
                              const bool *left_out) {
    const SgSite *site = view->site;
    g_autofree uint32_t *sources = g_new(uint32_t, (size_t)site->url_count + 1);
    g_autofree uint32_t *targets = g_new(uint32_t, (size_t)site->url_count + 1);
    for (uint32_t url = 0; url < site->url_count; url++) {
        uint32_t row = view->rows[url];
        uint32_t landing = sg_url_landing(site->urls, url);
        sources[url] = row >= first && row < end ? row : SG_NONE;
        targets[url] =
            landing != SG_NONE && view->rows[landing] < end ? view->rows[landing] : SG_NONE;
    }
    return sg_graph_of_links(site->links, sources, targets, end, left_out);
}

SgGraph *sg_view_graph_without(const SgView *view, const bool *left_out) {
    return view->nodes == SG_NODES_ALL ? graph_of_all(view, left_out)
                                       : graph_of_rows(view, 0, view->graph->node_count, left_out);
}

SgGraph *sg_view_orphan_links(const SgView *view, const bool *left_out) {
    return graph_of_rows(view, view->graph->node_count, view->row_count, left_out);
}

void sg_view_leave_out(SgView *view, const bool *left_out) {
    set_graph(view, sg_view_graph_without(view, left_out));
}

SgView *sg_view_new(SgSite *site, SgNodeChoice nodes, GError **error) {
    if (nodes == SG_NODES_ALL && (!sg_site_urls(site, error) || !sg_site_links(site, error)))
        return NULL;
    SgView *view = g_new(SgView, 1);
    *view = (SgView){.graph = site->graph,
                     .start = site->start,
                     .urls = g_new(uint32_t, (size_t)site->url_count + 1),
                     .rows = g_new(uint32_t, (size_t)site->url_count + 1),
                     .site = site,
                     .nodes = nodes};
    for (uint32_t url = 0; url < site->url_count; url++) {
        bool is_row = nodes == SG_NODES_ALL ? site->urls[url].kind != SG_URL_EXTERNAL
                                            : url < sg_site_page_count(site);
        view->rows[url] = is_row ? view->row_count : SG_NONE;
        if (is_row)
            view->urls[view->row_count++] = url;
    }
    if (nodes == SG_NODES_ALL && site->url_count > site->graph->node_count)
        set_graph(view, graph_of_all(view, NULL));
    return view;
}

void sg_view_free(SgView *view) {
    if (!view)
        return;
    sg_graph_free(view->own_graph);
    g_free(view->urls);
    g_free(view->rows);
    g_free((void *)view->groups);
    g_free(view);
}

/* `new_rows` gives each row's new number, or SG_NONE. New numbers first appear in rising order. */
static void renumber(SgView *view, const uint32_t *new_rows) {
    const SgGraph *graph = view->graph;
    uint32_t node_count = 0;
    uint32_t row_count = 0;
    for (uint32_t row = 0; row < view->row_count; row++) {
        if (new_rows[row] == row_count)
            view->urls[row_count++] = view->urls[row];
        if (row < graph->node_count)
            node_count = row_count;
    }
    for (uint32_t url = 0; url < view->site->url_count; url++)
        if (view->rows[url] != SG_NONE)
            view->rows[url] = new_rows[view->rows[url]];
    view->row_count = row_count;
    view->start = view->start == SG_NONE ? SG_NONE : new_rows[view->start];
    set_graph(view, sg_graph_contract(graph, new_rows, node_count, graph->weight));
}

void sg_view_keep(SgView *view, const bool *kept, uint32_t start) {
    g_autofree uint32_t *new_rows = g_new0(uint32_t, (size_t)view->row_count + 1);
    for (uint32_t row = 0, count = 0; row < view->row_count; row++)
        new_rows[row] = kept[row] ? count++ : SG_NONE;
    view->start = start;
    view->is_cut = true;
    renumber(view, new_rows);
}

void sg_view_collapse(SgView *view, const char *const *names) {
    g_autofree uint32_t *new_rows = g_new0(uint32_t, (size_t)view->row_count + 1);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    view->groups = g_new0(const char *, (size_t)view->row_count + 1);
    for (uint32_t row = 0; row < view->row_count; row++) {
        void *number = GUINT_TO_POINTER(g_hash_table_size(numbers));
        if (row >= view->graph->node_count) {
            number = GUINT_TO_POINTER(SG_NONE);
        } else if (!g_hash_table_lookup_extended(numbers, names[row], NULL, &number)) {
            number = GUINT_TO_POINTER(g_hash_table_size(numbers));
            view->groups[GPOINTER_TO_UINT(number)] = names[row];
            g_hash_table_insert(numbers, (void *)names[row], number);
        }
        new_rows[row] = GPOINTER_TO_UINT(number);
    }
    renumber(view, new_rows);
}
