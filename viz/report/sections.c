/* The sections of a site, as a diagram and as a table. */
#include "viz/map/bubbles.h"
#include "viz/report/parts.h"
#include "viz/report/table.h"
#include "viz/shapes.h"
#include "viz/wording.h"

enum { DIAGRAM_HEIGHT = 285, MAX_BUBBLES = 10, MAX_ROWS = 17, NAME_WIDTH = 86 };

static const double max_radius = 26;

static void name_bubble(SgCanvas *canvas, const SgScene *scene, uint32_t section, SgDisc bubble,
                        double angle) {
    const double line = sg_line_height(SG_SMALL_SIZE);
    SgTextStyle style = {SG_SMALL_SIZE, SG_COLOR_TEXT, true,
                         SG_CENTER,     NAME_WIDTH,    .is_path = true};
    SgPoint at = {bubble.x, bubble.y + copysign(bubble.radius + line + 2, sin(angle))};
    if (fabs(cos(angle)) > 0.2) {
        style.align = cos(angle) > 0 ? SG_LEFT : SG_RIGHT;
        at = (SgPoint){bubble.x + copysign(bubble.radius + 5, cos(angle)),
                       bubble.y + sin(angle) * line};
    }
    g_autofree char *name = sg_scene_section_name(scene, section);
    sg_draw_text(canvas, name, at.x, at.y - line, style);
    style.bold = false;
    style.color = SG_COLOR_MUTED;
    sg_draw_text(canvas, sg_counted(scene->sections->items[section].size, "page").text, at.x,
                 at.y - 1, style);
}

static double bubble_radius(const SgCategories *sections, uint32_t section) {
    uint32_t largest = 1;
    for (uint32_t other = 0; other < MIN(sections->count, MAX_BUBBLES); other++)
        largest = MAX(largest, sections->items[other].size);
    double share = (double)sections->items[section].size / largest;
    return MAX(max_radius * sqrt(share), 4);
}

/* The main sections are placed on an ellipse, clockwise from the left, with even gaps. */
static void draw_diagram(SgCanvas *canvas, SgBox box, const SgScene *scene) {
    const double gap = 45;
    uint32_t count = MIN(scene->sections->count, MAX_BUBBLES);
    SgPoint semi_axes = {box.width / 2 - NAME_WIDTH - max_radius,
                         box.height / 2 - max_radius - 2 * SG_BODY_SIZE};
    double circumference = 0;
    for (uint32_t section = 0; section < count; section++)
        circumference += 2 * bubble_radius(scene->sections, section) + gap;
    g_autoptr(GArray) bubbles = g_array_new(false, false, sizeof(SgDisc));
    double arc_length = -max_radius;
    for (uint32_t section = 0; section < count; section++) {
        double radius = bubble_radius(scene->sections, section);
        double angle = G_PI + 2 * G_PI * (arc_length + radius) / circumference;
        arc_length += 2 * radius + gap;
        SgDisc bubble = {box.x + box.width / 2 + semi_axes.x * cos(angle),
                         box.y + box.height / 2 + semi_axes.y * sin(angle), radius};
        g_array_append_val(bubbles, bubble);
        sg_fill_disc(canvas, bubble, sg_scene_section_color(scene, section));
        name_bubble(canvas, scene, section, bubble, angle);
    }
    sg_draw_arrows(canvas, scene, bubbles, SG_BODY_SIZE);
}

typedef struct {
    double depth_sum, with_depth, pagerank;
    int64_t within, in, out;
} Totals;

static Totals *section_totals(const SgScene *scene) {
    const SgGraph *graph = scene->map->graph;
    const uint32_t *section = scene->sections->of_row;
    const SgColumn *depths = sg_table_find(scene->map->nodes, "depth");
    const SgColumn *ranks = sg_table_find(scene->map->nodes, "pagerank");
    Totals *totals = g_new0(Totals, scene->sections->count);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        Totals *own = &totals[section[node]];
        own->pagerank += sg_column_number(ranks, node);
        if (!sg_column_is_null(depths, node)) {
            own->depth_sum += sg_column_number(depths, node);
            own->with_depth++;
        }
        for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++) {
            Totals *other = &totals[section[graph->target[edge]]];
            own->within += other == own;
            own->out += other != own;
            other->in += other != own;
        }
    }
    return totals;
}

static SgTable *section_table(const SgScene *scene) {
    SgTable *table = sg_table_new(scene->sections->count);
    SgCell *color = sg_table_add(table, "color", SG_INTEGER);
    SgCell *name = sg_table_add(table, "section", SG_TEXT);
    SgCell *pages = sg_table_add(table, "pages", SG_INTEGER);
    SgCell *depth = sg_table_add(table, "depth", SG_REAL);
    SgCell *pagerank = sg_table_add(table, "pagerank", SG_REAL);
    SgCell *within = sg_table_add(table, "within", SG_INTEGER);
    SgCell *in = sg_table_add(table, "in", SG_INTEGER);
    SgCell *out = sg_table_add(table, "out", SG_INTEGER);
    g_autofree Totals *totals = section_totals(scene);
    for (uint32_t row = 0; row < table->row_count; row++) {
        g_autofree char *section_name = sg_scene_section_name(scene, row);
        color[row].integer = sg_scene_section_color(scene, row);
        name[row].text = sg_table_keep(table, section_name);
        pages[row].integer = scene->sections->items[row].size;
        depth[row].real = totals[row].depth_sum / totals[row].with_depth;
        pagerank[row].real = totals[row].pagerank;
        within[row].integer = totals[row].within;
        in[row].integer = totals[row].in;
        out[row].integer = totals[row].out;
    }
    return table;
}

static bool has_links_between(const SgTable *sections) {
    const SgCell *out = sg_table_cells(sections, "out");
    for (size_t row = 0; row < sections->row_count; row++)
        if (out[row].integer > 0)
            return true;
    return false;
}

static void add_diagram(SgFlow *flow, const SgScene *scene) {
    uint32_t count = scene->sections->count;
    g_autofree char *intro = g_strdup_printf(
        "The site has %s%s. The area of a bubble stands for its pages. Arrows show the strongest "
        "flows of links between sections: the wider, the more links.",
        sg_counted(count, "section").text, count > MAX_BUBBLES ? "; these are the main ones" : "");
    double height = count == 2 ? DIAGRAM_HEIGHT / 3.0 : DIAGRAM_HEIGHT;
    sg_flow_heading(flow, "Sections", intro, height);
    draw_diagram(flow->canvas, sg_flow_allocate(flow, height), scene);
    flow->y += 2 * SG_BODY_SIZE;
}

void sg_report_sections(SgFlow *flow, const SgReport *report G_GNUC_UNUSED, const SgScene *scene) {
    static const SgReportColumn columns[] = {
        {"color", "", 7, .show = SG_SHOW_SWATCH},
        {"section", "Section", .lines = 2},
        {"pages", "Pages", .width = 42},
        {"pages", "", 40, .show = SG_SHOW_BAR},
        {"depth", "Mean depth", .width = 50},
        {"pagerank", "PageRank", 48, .show = SG_SHOW_PERCENT},
        {"within", "Links within", .width = 52},
        {"in", "Links in", .width = 44},
        {"out", "Links out", .width = 44},
        {0},
    };
    if (scene->sections->count < 2)
        return;
    g_autoptr(SgTable) table = section_table(scene);
    if (has_links_between(table))
        add_diagram(flow, scene);
    else
        sg_flow_heading(flow, "Sections", NULL, SG_TABLE_START_HEIGHT);
    sg_flow_table(flow, NULL, table, columns, MAX_ROWS);
}
