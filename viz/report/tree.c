/* The site tree, and that of an earlier version beside it. */
#include "viz/map/tree_plot.h"
#include "viz/report/parts.h"

static const double text_size = 7.5;

/* The height of a page less a heading with its introduction. */
static double room_on_a_page(const SgFlow *flow) {
    enum { HEADING_HEIGHT = 72 };
    return flow->area.height - HEADING_HEIGHT;
}

void sg_report_tree(SgFlow *flow, const SgReport *report, const SgScene *scene) {
    if (!report->map->parents || scene->node_count < 2)
        return;
    g_autoptr(SgTreePlot) plot =
        sg_tree_plot_new(scene, flow->area.width, room_on_a_page(flow), text_size, SG_SMALL_SIZE);
    sg_flow_heading(flow, "Site tree", sg_tree_caption, plot->height);
    SgBox box = sg_flow_allocate(flow, plot->height);
    sg_draw_tree_plot(flow->canvas, plot, (SgPoint){box.x, box.y});
}

void sg_report_trees_compared(SgFlow *flow, const SgComparisonMaps *maps) {
    if (!sg_comparison_has_trees(maps))
        return;
    sg_flow_new_page(flow);
    sg_flow_heading(flow, "The site trees", NULL, 0);
    sg_draw_comparison_trees(flow->canvas, maps, sg_flow_allocate(flow, sg_flow_space_left(flow)));
}
