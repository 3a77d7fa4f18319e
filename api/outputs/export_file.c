#include "api/outputs/outputs.h"

#include "base/error.h"
#include "export/csv_graph.h"
#include "export/graphml.h"
#include "export/plain_graphs.h"
#include "viz/map/arrange.h"

typedef enum { GEXF, GRAPHML, CSV, MATRIX_MARKET, PAJEK, DOT, WORKBOOK, SITEMAP } Format;

static const char *const extensions[] = {
    [GEXF] = ".gexf",         [GRAPHML] = ".graphml", [CSV] = ".csv",
    [MATRIX_MARKET] = ".mtx", [PAJEK] = ".net",       [DOT] = ".dot",
    [WORKBOOK] = ".xlsx",     [SITEMAP] = ".xml",     NULL,
};

static void add_name(GPtrArray *names, const char *name) {
    if (name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, (char *)name);
}

/* The columns of the analysis that the nodes of GEXF and GraphML carry. It borrows the names. */
static GPtrArray *attribute_names(const SgAnalysis *analysis, const SgOutputOptions *options) {
    static const char *const default_columns[] = {"url",      "title",    "depth",    "inlinks",
                                                  "outlinks", "pagerank", "section",  "kind",
                                                  "status",   "role",     "indexable"};
    GPtrArray *names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(default_columns); i++)
        add_name(names, default_columns[i]);
    if (analysis->view->nodes == SG_NODES_ALL) { /* These describe the URLs that are not pages. */
        add_name(names, "reason");
        add_name(names, "redirect");
    }
    for (char **name = analysis->extracted_columns; name && *name; name++)
        add_name(names, *name);
    for (char **name = analysis->data_columns; name && *name; name++)
        add_name(names, *name);
    for (char **name = analysis->match_columns; name && *name; name++)
        add_name(names, *name);
    add_name(names, analysis->options.style.color_by);
    add_name(names, analysis->options.style.size_by);
    for (char **name = options->columns; name && *name; name++)
        add_name(names, *name);
    return names;
}

static bool write_with_attributes(SgAnalysis *analysis, const SgOutputOptions *options,
                                  Format format, FILE *stream, GError **error) {
    g_autoptr(GPtrArray) names = attribute_names(analysis, options);
    if (options->columns &&
        !sg_analysis_require(analysis, (const char *const *)options->columns, error))
        return false;
    /* The layout takes the most memory, so it comes before the columns that would add to it. */
    SgMap map;
    g_autoptr(SgTable) laid_out = sg_analysis_map(analysis, &map, error);
    const bool *templates = laid_out ? sg_analysis_template_edges(analysis, error) : NULL;
    if (!templates || !sg_analysis_require(analysis, (const char *const *)names->pdata, error))
        return false;
    g_autoptr(SgTable) nodes = sg_analysis_map(analysis, &map, error);
    if (!nodes || !sg_style_nodes(nodes, &map.style, error))
        return false;
    sg_arrange_nodes(nodes, map.layout);
    static const char *const visual_columns[] = {"x", "y", "size", "color"};
    for (size_t i = 0; i < G_N_ELEMENTS(visual_columns); i++)
        add_name(names, visual_columns[i]);
    g_autoptr(SgTable) chosen =
        sg_table_borrow(nodes, (const char *const *)names->pdata, nodes->row_count, error);
    if (chosen && format == GEXF)
        sg_gexf_write(map.site, map.graph, chosen, templates, options->gexf_version, map.threads,
                      stream);
    else if (chosen)
        sg_graphml_write(map.site, map.graph, chosen, templates, map.threads, stream);
    return chosen;
}

static bool write_plain(SgAnalysis *analysis, const SgOutputOptions *options, Format format,
                        FILE *stream, GError **error) {
    static void (*const writers[])(const SgGraph *, const SgTable *, unsigned, FILE *) = {
        [MATRIX_MARKET] = sg_matrix_market_write,
        [PAJEK] = sg_pajek_write,
        [DOT] = sg_dot_write,
    };
    g_autoptr(SgTable) nodes =
        sg_analysis_nodes(analysis, (const char *[]){"url", "title", NULL}, error);
    if (!nodes)
        return false;
    const SgGraph *graph = analysis->view->graph;
    if (format == CSV && options->matrix)
        return sg_csv_write_matrix(graph, nodes, stream, error);
    if (format == CSV)
        sg_csv_write_edges(graph, nodes, stream);
    else
        writers[format](graph, nodes, analysis->options.threads, stream);
    return true;
}

bool sg_write_export(SgAnalysis *analysis, const SgOutputOptions *options, const char *path,
                     FILE *stream, GError **error) {
    int format = sg_choose_extension(path, extensions, error);
    if (format < 0)
        return false;
    bool has_attributes = format == GEXF || format == GRAPHML;
    if (options->matrix && format != CSV && format != MATRIX_MARKET)
        return sg_fail_usage(error, "`matrix` needs a .csv file");
    if (options->columns && !has_attributes)
        return sg_fail_usage(error, "`columns` needs a .gexf or .graphml file; 'pages' writes "
                                    "columns as CSV");
    if (options->base_url && format != SITEMAP)
        return sg_fail_usage(error, "`base-url` needs a sitemap, such as sitemap.xml");
    if (format == WORKBOOK || format == SITEMAP)
        return (format == WORKBOOK ? sg_write_workbook : sg_write_sitemap)(analysis, options, path,
                                                                           stream, error);
    return (has_attributes ? write_with_attributes : write_plain)(analysis, options, (Format)format,
                                                                  stream, error);
}
