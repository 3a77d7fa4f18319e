/* Page one of the report: a summary that can be read alone. */
#include "graph/address.h"
#include "viz/map/legend.h"
#include "viz/map/plot.h"
#include "viz/map/raster.h"
#include "viz/report/parts.h"
#include "viz/shapes.h"
#include "viz/wording.h"

static void add_title(SgFlow *flow, const SgReport *report, const SgScene *scene) {
    const SgSiteInfo *site = flow->site;
    sg_flow_text(flow, sg_report_kind(report), (SgTextStyle){10, SG_COLOR_ACCENT, .bold = true});
    sg_flow_text(flow, site->name, (SgTextStyle){24, SG_COLOR_TEXT, true, .is_path = true});
    g_autofree char *summary = sg_scene_summary(scene);
    SgBox line = sg_flow_text(flow, summary, (SgTextStyle){.size = 10.5, .color = SG_COLOR_TEXT});
    if (sg_is_web_address(site->start_url)) {
        SgTextStyle style = {SG_BODY_SIZE, SG_COLOR_ACCENT, .align = SG_RIGHT,
                             .width = flow->area.width - line.width - 20, .is_path = true};
        g_autofree char *url = sg_decoded_url(site->start_url);
        SgBox link = sg_draw_text(flow->canvas, url, line.x + flow->area.width, line.y + 1, style);
        sg_canvas_link(flow->canvas, link, site->start_url);
    }
}

static void append_orphans(GString *text, const SgReport *report) {
    double orphans = sg_headline_figure(report, "orphans");
    double to_link = sg_headline_figure(report, "orphans_to_link");
    if (!(orphans > 0))
        return;
    g_string_append_printf(text, " Links from the start page do not reach %s",
                           sg_counted(orphans, "orphan page").text);
    if (to_link == 0)
        g_string_append(text, orphans == 1 ? ", which needs no link" : ", which need no link");
    else if (to_link < orphans)
        g_string_append_printf(text, ", of which %s %s a link", sg_whole(to_link).text,
                               to_link == 1 ? "needs" : "need");
    g_string_append_c(text, '.');
}

static void add_completeness(SgFlow *flow, const SgReport *report) {
    const SgSiteInfo *site = flow->site;
    g_autoptr(GString) text = g_string_new("");
    if (site->incomplete)
        g_string_printf(text, "Incomplete crawl: %s. The figures cover only the pages reached.",
                        site->incomplete);
    else
        g_string_assign(text, site->start_url && *site->start_url ? "The crawl is complete."
                                                                  : "The import is complete.");
    append_orphans(text, report);
    g_autofree char *left_out = sg_left_out_totals(report->left_out);
    if (left_out)
        g_string_append_printf(text, " The software's own addresses (%s) are left out.", left_out);
    sg_flow_text(flow, text->str,
                 (SgTextStyle){SG_BODY_SIZE, site->incomplete ? SG_COLOR_WARNING : SG_COLOR_GOOD,
                               site->incomplete != NULL, .lines = 4});
}

static bool has_skipped_checks(const SgTable *checks) {
    for (size_t row = 0; checks && row < checks->row_count; row++)
        if (sg_table_cells(checks, "skipped")[row].text)
            return true;
    return false;
}

static SgTopFindings *top_findings_of_priorities(SgFlow *flow, const SgReport *report) {
    const SgTable *priorities = report->priorities;
    SgTopFindings *top_findings = sg_top_findings_new(flow, "What to fix first");
    if (priorities && priorities->row_count == 0)
        sg_top_findings_add(top_findings, "none", SG_COLOR_GOOD,
                            has_skipped_checks(report->checks)
                                ? "The checks that could run found nothing to fix; some could not."
                                : "The audit found nothing to fix.",
                            NULL);
    for (size_t row = 0; priorities && row < priorities->row_count; row++) {
        const char *severity = sg_table_cells(priorities, "severity")[row].text;
        sg_top_findings_add(top_findings, severity, sg_severity_color(severity),
                            sg_table_cells(priorities, "sentence")[row].text,
                            sg_table_cells(priorities, "url")[row].text);
    }
    return top_findings;
}

static void add_map(SgFlow *flow, const SgScene *scene, double height) {
    enum { MAX_SHAPES = 1500, MAX_SWATCHES = 15, GAP = 4 };
    SgLegendLayout shape = {flow->area.width, 4, SG_SMALL_SIZE, MAX_SWATCHES};
    g_autofree char *words = sg_map_caption(scene, SG_MAX_FAINT_LINKS);
    g_auto(SgTypeset) caption = sg_typeset(
        flow->canvas, words, (SgTextStyle){7.5, SG_COLOR_MUTED, .width = shape.width, .lines = 3});
    double below = sg_legend_height(scene, shape) + GAP + caption.height;
    SgBox plot = sg_flow_allocate(flow, height - below);
    plot = (SgBox){plot.x - 8, plot.y, plot.width + 16, plot.height};
    sg_draw_plot(flow->canvas, scene, (SgPlotOptions){plot, 7.2, .max_shapes = MAX_SHAPES});
    SgBox box = sg_flow_allocate(flow, below);
    sg_draw_legend(flow->canvas, scene, shape, (SgPoint){box.x, box.y});
    sg_draw_typeset(flow->canvas, &caption, box.x, box.y + box.height - caption.height);
}

static void add_traffic_at_risk(SgFlow *flow, const SgMigration *migration) {
    g_autofree char *sentence = g_strconcat(migration->traffic, ".", NULL);
    sentence[0] = g_ascii_toupper(sentence[0]);
    SgColor color = migration->is_traffic_at_risk ? SG_COLOR_ERROR : SG_COLOR_GOOD;
    sg_flow_text(flow, sentence, (SgTextStyle){SG_BODY_SIZE, color, true, .lines = 2});
}

static void add_head(SgFlow *flow, const SgReport *report, const SgScene *scene) {
    sg_canvas_bookmark(flow->canvas, "Summary", flow->page, 0);
    add_title(flow, report, scene);
    flow->y += 2;
    add_completeness(flow, report);
    const char *old_incomplete =
        report->migration ? report->migration->old_map->site->incomplete : NULL;
    if (old_incomplete) {
        g_autofree char *warning =
            g_strdup_printf("The earlier crawl is incomplete: %s.", old_incomplete);
        sg_flow_text(flow, warning,
                     (SgTextStyle){SG_BODY_SIZE, SG_COLOR_WARNING, true, .lines = 2});
    }
    if (report->migration && report->migration->traffic)
        add_traffic_at_risk(flow, report->migration);
    if (scene->map->scope)
        sg_flow_text(flow, scene->map->scope,
                     (SgTextStyle){SG_BODY_SIZE, SG_COLOR_TEXT, .lines = 3});
    flow->y += 9;
    sg_report_cards(flow, report, scene);
    flow->y += 6;
}

void sg_report_summary(SgFlow *flow, const SgReport *report, const SgScene *scene) {
    add_head(flow, report, scene);
    g_autoptr(SgTopFindings) top_findings = top_findings_of_priorities(flow, report);
    double max_map_height = 110 + 70 * sqrt(scene->node_count);
    add_map(flow, scene,
            MIN(sg_flow_space_left(flow) - sg_top_findings_height(top_findings), max_map_height));
    sg_top_findings_draw(top_findings);
}

/* The migration's mistakes already say what to fix, so the audit's list gets only the room that is
 * left. */
void sg_report_migration_summary(SgFlow *flow, const SgReport *report, const SgScene *scene,
                                 const SgComparisonMaps *maps) {
    enum { GAP = 10, MAPS_HEIGHT = 215 };
    add_head(flow, report, scene);
    g_autoptr(SgTopFindings) changes = sg_top_findings_of_changes(flow, report->migration);
    g_autoptr(SgTopFindings) priorities = top_findings_of_priorities(flow, report);
    flow->y += GAP;
    sg_draw_comparison_maps(flow->canvas, maps, sg_flow_allocate(flow, MAPS_HEIGHT),
                            SG_SIDE_BY_SIDE);
    sg_top_findings_draw(changes);
    sg_top_findings_shorten(priorities, sg_flow_space_left(flow));
    sg_top_findings_draw(priorities);
}
