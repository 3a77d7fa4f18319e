#include "metrics/topics.h"

#include "metrics/communities.h"

#include <string.h>

static const double MAX_LINKED_SHARE = 0.6; /* Of all pages. Above it: a menu item or an index. */
static const double MIN_MODULARITY = 0.2;   /* Below it, communities arise by chance. */
enum { MIN_PAGES = 3, MAX_TOPICS = 60, MAX_NAME_LENGTH = 60 };

/* The edges among the chosen nodes, but for those of the pages of a menu and of an index. */
static SgGraph *edges_without_menus(const SgGraph *graph, const bool *chosen) {
    const SgGraph *reversed = sg_graph_reversed(graph);
    g_autofree uint32_t *map = g_new(uint32_t, (size_t)graph->node_count + 1);
    for (uint32_t v = 0; v < graph->node_count; v++) {
        uint32_t degree = MAX(sg_graph_outdegree(graph, v), sg_graph_outdegree(reversed, v));
        map[v] = chosen[v] && degree <= MAX_LINKED_SHARE * graph->node_count ? v : SG_NONE;
    }
    return sg_graph_contract(graph, map, graph->node_count, NULL);
}

typedef struct {
    uint32_t size;
    uint32_t inner_degree; /* Of its main page. */
    const SgUrlRecord *main;
    const char *name;
} Topic;

/* The main page has the most edges to and from its own community. */
static void find_main_pages(const SgSite *site, const SgView *view, const SgGraph *graph,
                            const uint32_t *communities, Topic *topics) {
    g_autofree uint32_t *inner_degree = g_new0(uint32_t, (size_t)graph->node_count + 1);
    for (uint32_t v = 0; v < graph->node_count; v++) {
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            bool is_inner = communities[graph->target[edge]] == communities[v];
            inner_degree[v] += is_inner;
            inner_degree[graph->target[edge]] += is_inner;
        }
    }
    for (uint32_t v = 0; v < graph->node_count; v++) {
        if (communities[v] >= MAX_TOPICS)
            continue;
        Topic *topic = &topics[communities[v]];
        if (topic->size++ == 0 || inner_degree[v] > topic->inner_degree) {
            topic->inner_degree = inner_degree[v];
            topic->main = &site->urls[view->urls[v]];
        }
    }
}

/* The title without a site's name that the other title begins with too, as in "Acme: Pumps". */
static const char *without_shared_prefix(const char *title, const char *other) {
    const char *colon = strstr(title, ": ");
    return colon && strncmp(title, other, (size_t)(colon - title) + 2) == 0 ? colon + 2 : title;
}

/* A new string: the first part of the title that the other title lacks, without its numbering. So
 * "Chapter 9. Functions | Manual" gives "Functions". */
static char *name_of(const SgUrlRecord *page, const SgUrlRecord *other) {
    const char *title = without_shared_prefix(page->title, other->title);
    g_auto(GStrv) parts = g_regex_split_simple("\\s+(?:[-|–—·»]|::)\\s+", title, 0, 0);
    g_auto(GStrv) common = g_regex_split_simple("\\s+(?:[-|–—·»]|::)\\s+", other->title, 0, 0);
    for (char **part = parts; *part; part++) {
        if (!**part || g_strv_contains((const char *const *)common, *part))
            continue;
        g_auto(GStrv) pieces = g_regex_split_simple(
            "^(?:\\w+\\s)?(?:\\d+|[IVX]+|[A-Z])(?:\\.\\d+)*\\.\\s(?=.)", *part, 0, 0);
        const char *name = pieces[g_strv_length(pieces) - 1];
        if (g_utf8_strlen(name, -1) <= MAX_NAME_LENGTH)
            return g_strdup(name);
        g_autofree char *beginning = g_utf8_substring(name, 0, MAX_NAME_LENGTH - 1);
        return g_strconcat(beginning, "…", NULL);
    }
    return g_strdup(page->url);
}

static void assign_names(Topic *topics, GStringChunk *names) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < MAX_TOPICS && topics[i].size >= MIN_PAGES; i++) {
        g_autofree char *name = name_of(topics[i].main, topics[i == 0].main);
        bool is_free = !g_hash_table_contains(taken, name);
        topics[i].name = g_string_chunk_insert_const(names, is_free ? name : topics[i].main->url);
        g_hash_table_add(taken, (void *)topics[i].name);
    }
}

bool sg_name_topics(const SgSite *site, const SgView *view, const bool *chosen, GStringChunk *names,
                    const char **sections, GError **error) {
    g_autoptr(SgGraph) graph = edges_without_menus(view->graph, chosen);
    double modularity = 0;
    g_autofree uint32_t *communities = sg_leiden_communities(graph, &modularity, error);
    if (!communities || modularity < MIN_MODULARITY)
        return communities;
    Topic topics[MAX_TOPICS] = {0};
    find_main_pages(site, view, graph, communities, topics);
    if (topics[1].size < MIN_PAGES)
        return true;
    assign_names(topics, names);
    for (uint32_t v = 0; v < graph->node_count; v++)
        if (communities[v] < MAX_TOPICS && topics[communities[v]].name)
            sections[v] = topics[communities[v]].name;
    return true;
}
