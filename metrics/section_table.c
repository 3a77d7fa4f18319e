#include "metrics/section_table.h"

#include "metrics/communities.h"

typedef struct {
    const char *name;
    const char *entry; /* The URL of its shallowest page. */
    uint32_t pages, orphans, reached;
    int64_t min_depth, deepest, depth_sum;
    int64_t inner, in, out; /* Edges. */
    double pagerank;
} Section;

typedef struct {
    uint32_t count;
    uint32_t *of_row;
    Section *items;
} Sections;

static Sections sections_of(const SgTable *pages, const char *const *names) {
    Sections sections = {.of_row = g_new0(uint32_t, pages->row_count + 1)};
    g_autoptr(GHashTable) first_rows = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 0; row < pages->row_count; row++) {
        if (!g_hash_table_contains(first_rows, names[row]))
            g_hash_table_insert(first_rows, (void *)names[row], GSIZE_TO_POINTER(row));
        sections.of_row[row] = GPOINTER_TO_UINT(g_hash_table_lookup(first_rows, names[row]));
    }
    sections.count = sg_number_by_size(sections.of_row, (uint32_t)pages->row_count);
    sections.items = g_new0(Section, (size_t)sections.count + 1);
    for (size_t row = 0; row < pages->row_count; row++)
        sections.items[sections.of_row[row]].name = names[row];
    return sections;
}

static void sections_clear(Sections *sections) {
    g_free(sections->of_row);
    g_free(sections->items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sections, sections_clear)

/* A new graph of the sections. An edge weighs the number of edges behind it, or of their links.
 * The pages of a section mostly follow each other, and the edges of such a run are added up first,
 * which saves most of the memory that sg_graph_contract would take. */
static SgGraph *graph_between(const SgGraph *graph, const Sections *sections, bool by_links) {
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(SgEdge));
    g_autofree uint32_t *latest = g_new0(uint32_t, (size_t)sections->count + 1); /* Each plus 1. */
    for (uint32_t v = 0; v < graph->node_count; v++) {
        uint32_t from = sections->of_row[v];
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            uint32_t to = sections->of_row[graph->target[edge]];
            if (!latest[to] || g_array_index(edges, SgEdge, latest[to] - 1).source != from)
                latest[to] = g_array_append_vals(edges, &(SgEdge){from, to, 0}, 1)->len;
            g_array_index(edges, SgEdge, latest[to] - 1).weight +=
                by_links ? graph->weight[edge] : 1;
        }
    }
    return sg_graph_new(sections->count, (SgEdge *)edges->data, edges->len);
}

static void count_pages(Sections *sections, const SgGraph *graph, const SgTable *pages) {
    const SgCell *urls = sg_table_cells(pages, "url");
    const SgCell *depths = sg_table_cells(pages, "depth");
    const SgCell *ranks = sg_table_cells(pages, "pagerank");
    for (uint32_t row = 0; row < pages->row_count; row++) {
        Section *section = &sections->items[sections->of_row[row]];
        if (row >= graph->node_count) {
            section->orphans++;
            continue;
        }
        section->pages++;
        section->pagerank += ranks[row].real;
        section->inner += sg_graph_outdegree(graph, row);
        int64_t depth = depths[row].integer;
        if (depth == SG_NULL_INTEGER)
            continue;
        if (section->reached++ == 0 || depth < section->min_depth) {
            section->min_depth = depth;
            section->entry = urls[row].text;
        }
        section->deepest = MAX(section->deepest, depth);
        section->depth_sum += depth;
    }
}

static void count_edges_between(Sections *sections, const SgGraph *between) {
    for (uint32_t i = 0; i < sections->count; i++) {
        for (uint32_t edge = between->first[i]; edge < between->first[i + 1]; edge++) {
            sections->items[i].inner -= between->weight[edge];
            sections->items[i].out += between->weight[edge];
            sections->items[between->target[edge]].in += between->weight[edge];
        }
    }
}

static const char *most_linked(const Sections *sections, const SgGraph *between, uint32_t source) {
    const char *name = NULL;
    for (uint32_t edge = between->first[source], max_weight = 0; edge < between->first[source + 1];
         edge++) {
        if (between->weight[edge] > max_weight) {
            max_weight = between->weight[edge];
            name = sections->items[between->target[edge]].name;
        }
    }
    return name;
}

SgTable *sg_section_table(const SgGraph *graph, const SgTable *pages, const char *const *names) {
    g_auto(Sections) sections = sections_of(pages, names);
    g_autoptr(SgGraph) between = graph_between(graph, &sections, false);
    count_pages(&sections, graph, pages);
    count_edges_between(&sections, between);

    SgTable *table = sg_table_new(sections.count);
    SgCell *name = sg_table_add(table, "section", SG_TEXT);
    SgCell *size = sg_table_add(table, "pages", SG_INTEGER);
    SgCell *orphans = sg_table_add(table, "orphans", SG_INTEGER);
    SgCell *depth = sg_table_add(table, "depth", SG_INTEGER);
    SgCell *average_depth = sg_table_add(table, "average_depth", SG_REAL);
    SgCell *max_depth = sg_table_add(table, "max_depth", SG_INTEGER);
    SgCell *cohesion = sg_table_add(table, "cohesion", SG_REAL);
    SgCell *inner = sg_table_add(table, "inner_links", SG_INTEGER);
    SgCell *in = sg_table_add(table, "inlinks", SG_INTEGER);
    SgCell *out = sg_table_add(table, "outlinks", SG_INTEGER);
    SgCell *pagerank = sg_table_add(table, "pagerank", SG_REAL);
    SgCell *neighbour = sg_table_add(table, "links_most_to", SG_TEXT);
    SgCell *entry = sg_table_add(table, "entry", SG_TEXT);
    for (uint32_t i = 0; i < sections.count; i++) {
        const Section *section = &sections.items[i];
        name[i].text = section->name;
        size[i].integer = section->pages;
        orphans[i].integer = section->orphans;
        if (section->reached > 0) {
            depth[i].integer = section->min_depth;
            average_depth[i].real = (double)section->depth_sum / section->reached;
            max_depth[i].integer = section->deepest;
        }
        if (section->inner + section->out > 0)
            cohesion[i].real = (double)section->inner / (double)(section->inner + section->out);
        inner[i].integer = section->inner;
        in[i].integer = section->in;
        out[i].integer = section->out;
        pagerank[i].real = section->pagerank;
        neighbour[i].text = most_linked(&sections, between, i);
        entry[i].text = section->entry;
    }
    return table;
}

SgTable *sg_section_link_table(const SgGraph *graph, const SgTable *pages,
                               const char *const *names) {
    g_auto(Sections) sections = sections_of(pages, names);
    g_autoptr(SgGraph) by_edges = graph_between(graph, &sections, false);
    g_autoptr(SgGraph) by_links = graph_between(graph, &sections, true);
    g_autoptr(SgTable) table = sg_table_new(by_edges->edge_count);
    SgCell *source = sg_table_add(table, "source", SG_TEXT);
    SgCell *target = sg_table_add(table, "target", SG_TEXT);
    SgCell *edges = sg_table_add(table, "edges", SG_INTEGER);
    SgCell *links = sg_table_add(table, "links", SG_INTEGER);
    for (uint32_t i = 0; i < sections.count; i++) {
        for (uint32_t edge = by_edges->first[i]; edge < by_edges->first[i + 1]; edge++) {
            source[edge].text = sections.items[i].name;
            target[edge].text = sections.items[by_edges->target[edge]].name;
            edges[edge].integer = by_edges->weight[edge];
            links[edge].integer = by_links->weight[edge];
        }
    }
    g_autofree size_t *order =
        sg_table_order(table, &(SgSortKey){sg_table_find(table, "edges"), .descending = true}, 1);
    return sg_table_select(table, NULL, order, table->row_count, NULL);
}
