/* The charts of depth, distance and degree, and the table of all figures. */
#include "viz/report/histogram.h"
#include "viz/report/parts.h"
#include "viz/report/table.h"

enum { CHART_HEIGHT = 150, CHART_GAP = 26 };

static SgBox half_of(SgBox row, int side) {
    double width = (row.width - CHART_GAP) / 2;
    return (SgBox){row.x + side * (width + CHART_GAP), row.y, width, row.height};
}

static SgHistogram page_histogram(const SgScene *scene, const char *column, SgBins bins) {
    return sg_histogram(sg_table_find(scene->map->nodes, column), NULL, scene->node_count, bins);
}

static SgHistogram path_histogram(const SgTable *lengths, SgBins bins) {
    if (!lengths)
        return (SgHistogram){.bar_count = 0};
    return sg_histogram(sg_table_find(lengths, "length"), sg_table_find(lengths, "pairs"),
                        lengths->row_count, bins);
}

/* The audit passes over deep pages that are generated, so their number explains a short list. */
static char *describe_deep_pages(const SgScene *scene, const SgColumn *depths) {
    double deep = 0, generated = 0;
    for (uint32_t node = 0; node < scene->node_count; node++)
        if (sg_column_number(depths, node) > 3) {
            deep++;
            generated += sg_scene_is_generated(scene, node);
        }
    if (generated < 2)
        return g_strdup("");
    return g_strdup_printf(" Of the %s that lie deeper, %s are generated pages, such as archives "
                           "and the later pages of lists.",
                           sg_whole(deep).text,
                           generated == deep ? "all" : sg_whole(generated).text);
}

static char *describe_depths(const SgReport *report, const SgScene *scene) {
    const SgColumn *depths = sg_table_find(scene->map->nodes, "depth");
    double near = sg_headline_figure(report, "within_three_clicks");
    double deepest = NAN;
    for (uint32_t node = 0; node < scene->node_count; node++)
        deepest = fmax(deepest, sg_column_number(depths, node));
    if (isnan(deepest))
        return g_strdup("There is no start page, so pages have no click depth.");
    if (deepest == 0)
        return g_strdup("The start page leads to no other page.");
    g_autofree char *most =
        near < 1 ? g_strdup_printf(", and %s of the pages lie within three", sg_percent(near).text)
                 : g_strdup("");
    g_autofree char *deep = describe_deep_pages(scene, depths);
    return g_strdup_printf("The deepest page is %s from the start page%s.%s Visitors and search "
                           "engines find a page sooner when it is near the start and many pages "
                           "link to it.",
                           sg_counted(deepest, "click").text, most, deep);
}

void sg_report_charts(SgFlow *flow, const SgReport *report, const SgScene *scene) {
    if (scene->map->graph->edge_count == 0)
        return;
    SgHistogram depths = page_histogram(scene, "depth", SG_BINS_SINGLE);
    /* Many depths need the whole width, and then the path lengths get a row of their own too. */
    size_t wide_charts = depths.bar_count > SG_MAX_NARROW_BARS + 1 ? 2 : 0;
    const struct {
        SgHistogram histogram;
        const char *title, *axis;
    } charts[] = {
        {depths, "Pages by click depth", "Clicks from the start page"},
        {path_histogram(report->path_lengths, wide_charts ? SG_BINS_SINGLE : SG_BINS_LINEAR),
         sg_report_figure(report, "sampled") == 1 ? "Pairs by path length, from a sample"
                                                  : "Pairs of pages by path length",
         "Clicks from one page to the other"},
        {page_histogram(scene, "inlinks", SG_BINS_LOGARITHMIC), "Pages by inlinks",
         "Pages that link to it"},
        {page_histogram(scene, "outlinks", SG_BINS_LOGARITHMIC), "Pages by outlinks",
         "Pages that it links to"},
    };
    g_autofree char *intro = describe_depths(report, scene);
    sg_flow_heading(flow, "Depth, distance and links", intro, CHART_HEIGHT);
    SgBox row = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(charts); i++) {
        bool is_wide = i < wide_charts, is_right = !is_wide && i % 2 == 1;
        if (!is_right) {
            flow->y += i > 0 ? CHART_GAP / 2 : 0;
            row = sg_flow_allocate(flow, CHART_HEIGHT);
        }
        sg_draw_histogram(flow->canvas, is_wide ? row : half_of(row, is_right),
                          &charts[i].histogram, charts[i].title, charts[i].axis);
    }
}

static const struct {
    const char *column, *name;
    SgShortText (*format)(double value);
    const char *meaning;
} figures[] = {
    {"diameter", "Diameter", sg_whole, "The longest of the shortest paths, in clicks"},
    {"average_path_length", "Average path length", sg_decimal,
     "The mean of the shortest paths, in clicks"},
    {"connected_pairs", "Connected pairs", sg_percent,
     "Ordered pairs of pages where the first leads to the second"},
    {"average_degree", "Average degree", sg_decimal, "Links divided by pages"},
    {"density", "Density", sg_decimal, "Links divided by ordered pairs of pages"},
    {"reciprocity", "Reciprocity", sg_percent, "Links whose target links back"},
    {"clustering", "Clustering", sg_decimal,
     "How often the neighbours of a page are linked, from 0 to 1"},
    {"weak_components", "Weak components", sg_whole, "Parts with no link between them"},
    {"strong_components", "Strong components", sg_whole,
     "Groups in which every page leads to every other"},
    {"largest_strong_component", "Largest strong component", sg_whole,
     "Pages in the largest such group"},
};

static void add_figure(SgTable *table, const SgFlow *flow, const char *name, SgShortText value,
                       const char *meaning) {
    if (flow->site->incomplete)
        g_strlcat(value.text, " (partial)", sizeof value.text);
    sg_table_append(table, (SgCell[]){{.text = name}, {.text = value.text}, {.text = meaning}});
}

void sg_report_figures(SgFlow *flow, const SgReport *report, const SgScene *scene) {
    static const SgReportColumn columns[] = {
        {"figure", "Figure", .width = 120},
        {"value", "Value", 90, .show = SG_SHOW_FIGURE},
        {"meaning", "Meaning", .lines = 2},
        {0},
    };
    g_autoptr(SgTable) table = sg_table_new(0);
    for (const SgReportColumn *column = columns; column->name; column++)
        sg_table_add(table, column->name, SG_TEXT);
    add_figure(table, flow, "Pages", sg_whole(scene->node_count), "The nodes of the graph");
    add_figure(table, flow, "Links", sg_whole(scene->map->graph->edge_count),
               "Its edges: ordered pairs of pages that a link joins");
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        add_figure(table, flow, figures[i].name,
                   sg_figure_text(report->figures, 0, figures[i].column, figures[i].format),
                   figures[i].meaning);
    sg_flow_table(flow, &(SgHeading){.title = "Figures"}, table, columns, table->row_count);
}
