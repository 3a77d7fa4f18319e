#include "graph/readers/redirect_edges.h"

typedef struct {
    SgLink link;
    uint32_t weight;
} Edge;

static int by_source(const void *a, const void *b) {
    uint32_t left = ((const Edge *)a)->link.source;
    uint32_t right = ((const Edge *)b)->link.source;
    return (left > right) - (left < right);
}

static GArray *take_edges(SgSiteBuilder *builder) {
    GArray *edges = g_array_sized_new(FALSE, FALSE, sizeof(Edge), builder->links->len + 1);
    for (unsigned i = 0; i < builder->links->len; i++) {
        Edge edge = {g_array_index(builder->links, SgLink, i),
                     builder->weights ? g_array_index(builder->weights, uint32_t, i) : 1};
        g_array_append_val(edges, edge);
    }
    g_array_set_size(builder->links, 0);
    g_clear_pointer(&builder->weights, g_array_unref);
    g_array_sort(edges, by_source);
    return edges;
}

static void remove_redirect_edge(SgUrlRecord *source, Edge *edge) {
    if (source->kind == SG_URL_REDIRECT && source->redirect == SG_NONE)
        source->redirect = edge->link.target;
    edge->weight -= source->redirect == edge->link.target;
}

/* For the edges of one source. `shortcut_weights` has a zero for each URL, before and after. */
static void remove_shortcuts(const SgUrlRecord *urls, Edge *first, const Edge *end,
                             uint64_t *shortcut_weights) {
    for (const Edge *edge = first; edge < end; edge++) {
        uint32_t landing = sg_url_landing(urls, edge->link.target);
        if (landing != edge->link.target && landing != SG_NONE && urls[landing].kind == SG_URL_PAGE)
            shortcut_weights[landing] += edge->weight;
    }
    for (Edge *edge = first; edge < end; edge++) {
        uint32_t taken = (uint32_t)MIN(edge->weight, shortcut_weights[edge->link.target]);
        edge->weight -= taken;
        shortcut_weights[edge->link.target] -= taken;
    }
    for (const Edge *edge = first; edge < end; edge++) {
        uint32_t landing = sg_url_landing(urls, edge->link.target);
        if (landing != SG_NONE)
            shortcut_weights[landing] = 0;
    }
}

void sg_remove_redirect_edges(SgSiteBuilder *builder, bool has_shortcuts) {
    SgUrlRecord *urls = (SgUrlRecord *)builder->urls->data;
    g_autoptr(GArray) taken = take_edges(builder);
    Edge *edges = (Edge *)taken->data;
    for (unsigned i = 0; i < taken->len; i++)
        remove_redirect_edge(&urls[edges[i].link.source], &edges[i]);

    g_autofree uint64_t *shortcut_weights = g_new0(uint64_t, builder->urls->len);
    for (unsigned first = 0, end = 0; has_shortcuts && first < taken->len; first = end) {
        while (end < taken->len && edges[end].link.source == edges[first].link.source)
            end++;
        remove_shortcuts(urls, edges + first, edges + end, shortcut_weights);
    }
    for (unsigned i = 0; i < taken->len; i++)
        if (edges[i].weight > 0)
            *sg_site_builder_add_link(builder, edges[i].weight) = edges[i].link;
}
