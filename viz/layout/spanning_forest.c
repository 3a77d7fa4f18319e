/* Borůvka's algorithm on a union-find forest: each component takes its strongest edge to another,
 * which at least halves their number. */
#include "viz/layout/spanning_forest.h"

#include "base/disjoint_sets.h"

/* Makes any link between groups weaker than the weakest within one. */
#define CROSS_GROUP_FACTOR 1e-12F

typedef struct {
    float strength; /* 0 for none. */
    uint32_t source;
    uint32_t edge;
} Connector;

static void keep_stronger(Connector *best, Connector connector) {
    if (connector.strength > best->strength)
        *best = connector;
}

/* A new array with the strongest edge out of each component, indexed by its root. */
static Connector *find_connectors(const SgLinkStrengths *links, const uint32_t *group_of,
                                  uint32_t *parent) {
    const SgGraph *graph = links->graph;
    Connector *connectors = g_new0(Connector, graph->node_count);
    for (uint32_t v = 0; v < graph->node_count; v++)
        parent[v] = sg_set_root(parent, v);
    for (uint32_t v = 0; v < graph->node_count; v++) {
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            uint32_t target = graph->target[edge];
            if (parent[v] == parent[target])
                continue;
            float factor = group_of[v] == group_of[target] ? 1 : CROSS_GROUP_FACTOR;
            Connector connector = {factor * links->strength[edge], v, edge};
            keep_stronger(&connectors[parent[v]], connector);
            keep_stronger(&connectors[parent[target]], connector);
        }
    }
    return connectors;
}

void sg_connect_components(const SgLinkStrengths *links, const uint32_t *group_of, bool *marked) {
    const SgGraph *graph = links->graph;
    g_autofree uint32_t *parent = sg_disjoint_sets_new(graph->node_count);
    for (uint32_t v = 0; v < graph->node_count; v++)
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++)
            if (marked[edge])
                sg_unite_sets(parent, v, graph->target[edge]);
    for (bool joined = true; joined;) {
        joined = false;
        g_autofree Connector *connectors = find_connectors(links, group_of, parent);
        for (uint32_t v = 0; v < graph->node_count; v++) {
            Connector connector = connectors[v];
            if (connector.strength > 0 &&
                sg_unite_sets(parent, connector.source, graph->target[connector.edge]))
                joined = marked[connector.edge] = true;
        }
    }
}
