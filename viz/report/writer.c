#include "viz/report/writer.h"

#include "viz/report/parts.h"

const char *const sg_paper_names[] = {"a4", "letter", NULL};

/* What to do comes before what describes the site. */
static SgReportPart *const site_parts[] = {
    sg_report_findings,
    sg_report_suggestions,
    sg_report_matches,
    sg_report_tree,
    sg_report_sections,
    sg_report_top_pages,
    sg_report_charts,
    sg_report_figures,
    sg_report_matrix,
    sg_report_left_out,
    sg_report_definitions,
    sg_report_method,
    NULL,
};

static SgReportPart *const migration_parts[] = {
    sg_report_figures_compared, sg_report_changes,     sg_report_findings, sg_report_suggestions,
    sg_report_matches,          sg_report_definitions, sg_report_method,   NULL,
};

static SgCanvas *open_canvas(const SgReport *report, SgPictureFormat format, FILE *stream,
                             GError **error) {
    static const SgPoint sizes[] = {
        [SG_PAPER_A4] = {595.28, 841.89}, [SG_PAPER_LETTER] = {612, 792}};
    const double png_dots_per_inch = 200;
    const SgSiteInfo *site = report->map->site;
    double zoom = format == SG_PICTURE_PNG ? png_dots_per_inch / 72 : 1;
    g_autofree char *title = g_strconcat(sg_report_kind(report), ": ", site->name, NULL);
    SgCanvasOptions options = {
        .format = format,
        .width = sizes[report->paper].x * zoom,
        .height = sizes[report->paper].y * zoom,
        .zoom = zoom,
        .title = title,
        .time = site->time,
    };
    return sg_canvas_new(&options, stream, error);
}

static bool begin_migration(SgFlow *flow, const SgReport *report, const SgScene *scene,
                            GError **error) {
    g_autoptr(SgComparisonMaps) maps = sg_comparison_maps_new(report, error);
    if (!maps)
        return false;
    sg_report_migration_summary(flow, report, scene, maps);
    if (flow->canvas->format != SG_PICTURE_PDF)
        return true;
    sg_report_trees_compared(flow, maps);
    if (scene->shape != SG_SHAPE_TREE) {
        sg_flow_new_page(flow);
        sg_flow_heading(flow, "The maps, enlarged", NULL, 0);
        sg_draw_comparison_maps(flow->canvas, maps,
                                sg_flow_allocate(flow, sg_flow_space_left(flow)), SG_STACKED);
    }
    return true;
}

bool sg_report_write(const SgReport *report, SgPictureFormat format, FILE *stream, GError **error) {
    g_autoptr(SgScene) scene = sg_scene_new(report->map, error);
    g_autoptr(SgCanvas) canvas = scene ? open_canvas(report, format, stream, error) : NULL;
    if (!canvas)
        return false;
    SgFlow flow = sg_flow_begin(canvas, report->map->site);
    if (!report->migration)
        sg_report_summary(&flow, report, scene);
    else if (!begin_migration(&flow, report, scene, error))
        return false;
    if (format != SG_PICTURE_PDF)
        return sg_canvas_finish(canvas, error);
    sg_flow_new_page(&flow);
    SgReportPart *const *part = report->migration ? migration_parts : site_parts;
    for (; *part; part++)
        (*part)(&flow, report, scene);
    return sg_canvas_finish(canvas, error);
}
