/* Each page is tied to the pages with the most similar text, and to those that it links with.
 * The communities of that graph are the topics. */
#include "restructure/propose/topics.h"

#include "base/compare.h"
#include "metrics/text/similar_pages.h"

#include <math.h>
#include <stdlib.h>

/* What a link counts for, where a page with the same text counts 1: in any case, at most for the
 * similarity of its ends, and as a factor if it is returned. They were fitted on the documentation
 * of Java, Racket, Python, Django and LibreOffice. */
static const double LINK_WEIGHT = 3, SIMILAR_LINK_WEIGHT = 60, MUTUAL_LINK_FACTOR = 5;

static const double WEIGHT_UNIT = 32; /* The graph's weights are whole numbers. */

static void add_tie(GArray *ties, uint32_t a, uint32_t b, double weight) {
    SgEdge edge = {a, b, (uint32_t)lround(WEIGHT_UNIT * weight)};
    if (edge.weight > 0)
        g_array_append_val(ties, edge);
}

static void tie_by_text(GArray *ties, const SgSiteText *text, const GArray *pages) {
    g_autofree SgNeighbour *neighbours =
        sg_similar_pages(text->vectors, (uint32_t *)pages->data, pages->len, text->threads);
    for (size_t i = 0; i < (size_t)pages->len * SG_NEIGHBOUR_COUNT; i++)
        add_tie(ties, (uint32_t)(i / SG_NEIGHBOUR_COUNT), neighbours[i].index,
                sqrtf(neighbours[i].similarity));
}

/* A link says less about the topic, the more links its ends have. */
static double weight_of_link(SgTextProbe *probe, const SgGraph *links, uint32_t source,
                             uint32_t target) {
    double weight =
        LINK_WEIGHT + SIMILAR_LINK_WEIGHT * sg_text_probe_similarity(probe, source, target);
    if (sg_graph_find_edge(links, target, source) != SG_NONE)
        weight *= MUTUAL_LINK_FACTOR;
    return weight / sqrt(sqrt(sg_graph_outdegree(links, source)) *
                         sg_graph_outdegree(sg_graph_reversed(links), target));
}

/* Sets `targets` to the pages of `pages` that `source` links to, and `places` to where they are. */
static void find_targets_among(const SgGraph *links, uint32_t source, const GArray *pages,
                               GArray *targets, GArray *places) {
    const uint32_t *list = (uint32_t *)pages->data;
    g_array_set_size(targets, 0);
    g_array_set_size(places, 0);
    for (uint32_t edge = links->first[source]; edge < links->first[source + 1]; edge++) {
        const uint32_t *target =
            bsearch(&links->target[edge], list, pages->len, sizeof *list, sg_compare_uint32);
        if (!target)
            continue;
        g_array_append_vals(targets, target, 1);
        g_array_append_vals(places, &(uint32_t){(uint32_t)(target - list)}, 1);
        __builtin_prefetch(&links->target[links->first[*target]]);
    }
}

static void tie_by_links(GArray *ties, const SgSiteText *text, const SgGraph *links,
                         const GArray *pages) {
    g_autoptr(SgTextProbe) probe = sg_text_probe_new(text->vectors);
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < pages->len; i++) {
        uint32_t source = g_array_index(pages, uint32_t, i);
        find_targets_among(links, source, pages, targets, places);
        sg_text_vectors_prefetch(text->vectors, (uint32_t *)targets->data, targets->len);
        for (guint k = 0; k < targets->len; k++)
            add_tie(ties, i, g_array_index(places, uint32_t, k),
                    weight_of_link(probe, links, source, g_array_index(targets, uint32_t, k)));
    }
}

static SgGraph *graph_of_ties(const SgSiteText *text, const SgGraph *links, const GArray *pages) {
    g_autoptr(GArray) ties = g_array_new(FALSE, FALSE, sizeof(SgEdge));
    tie_by_text(ties, text, pages);
    tie_by_links(ties, text, links, pages);
    size_t count;
    SgEdge *edges = g_array_steal(ties, &count);
    g_autoptr(SgGraph) directed = sg_graph_new_taking_edges(pages->len, edges, count);
    return sg_graph_undirected(directed);
}

static void topic_clear(void *data) {
    SgPageTopic *topic = data;
    g_array_unref(topic->pages);
    g_free(topic->name);
    g_free(topic->words);
}

static uint64_t inner_strength(const SgGraph *graph, const uint32_t *communities, uint32_t node) {
    uint64_t strength = 0;
    for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++)
        strength += communities[graph->target[edge]] == communities[node] ? graph->weight[edge] : 0;
    return strength;
}

GArray *sg_find_topics(const SgSiteText *text, const SgGraph *links, const GArray *pages,
                       SgPartitionLimits limits, const char *above) {
    g_autoptr(SgGraph) graph = graph_of_ties(text, links, pages);
    uint32_t rest;
    g_autofree uint32_t *communities = sg_partition(graph, limits, &rest);
    g_autofree uint64_t *greatest = g_new0(uint64_t, (size_t)pages->len + 1);
    GArray *topics = g_array_new(FALSE, TRUE, sizeof(SgPageTopic));
    g_array_set_clear_func(topics, topic_clear);
    for (uint32_t i = 0; i < pages->len; i++) {
        uint32_t page = g_array_index(pages, uint32_t, i), community = communities[i];
        g_array_set_size(topics, MAX(topics->len, community + 1));
        SgPageTopic *topic = &g_array_index(topics, SgPageTopic, community);
        if (!topic->pages)
            *topic = (SgPageTopic){g_array_new(FALSE, FALSE, sizeof(uint32_t)), page,
                                   .is_rest = community == rest};
        g_array_append_val(topic->pages, page);
        uint64_t strength = inner_strength(graph, communities, i);
        if (strength > greatest[community]) {
            greatest[community] = strength;
            topic->main_page = page;
        }
    }
    sg_find_topic_names(text, topics, above);
    return topics;
}
