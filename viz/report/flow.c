#include "viz/report/flow.h"

#include "viz/shapes.h"

enum { SIDE_MARGIN = 44, TOP_MARGIN = 42, BOTTOM_MARGIN = 54 };
enum { HEADING_SIZE = 15, ABOVE_HEADING = 24, BELOW_PARAGRAPH = 7, TERM_WIDTH = 112 };

static void draw_footer(const SgFlow *flow) {
    SgBox area = flow->area;
    double y = area.y + area.height + 18;
    SgTextStyle style = {7.5, SG_COLOR_MUTED, .width = 0.3 * area.width};
    sg_draw_rule(flow->canvas, area.x, y - 5, area.width, SG_COLOR_RULE);
    sg_draw_text(flow->canvas, flow->site->name, area.x, y, style);
    g_autofree char *number = g_strdup_printf("Page %d", flow->page);
    style.align = SG_RIGHT;
    sg_draw_text(flow->canvas, number, area.x + area.width, y, style);
    if (flow->site->incomplete)
        sg_draw_text(flow->canvas, "Incomplete crawl: only the pages reached count",
                     area.x + area.width / 2, y,
                     (SgTextStyle){7.5, SG_COLOR_WARNING, true, .align = SG_CENTER});
}

SgFlow sg_flow_begin(SgCanvas *canvas, const SgSiteInfo *site) {
    SgFlow flow = {
        .canvas = canvas,
        .site = site,
        .area = {SIDE_MARGIN, TOP_MARGIN, canvas->width - 2 * SIDE_MARGIN,
                 canvas->height - TOP_MARGIN - BOTTOM_MARGIN},
        .y = TOP_MARGIN,
        .page = 1,
    };
    draw_footer(&flow);
    return flow;
}

void sg_flow_new_page(SgFlow *flow) {
    cairo_show_page(flow->canvas->cairo);
    flow->page++;
    flow->y = flow->area.y;
    draw_footer(flow);
}

double sg_flow_space_left(const SgFlow *flow) {
    return flow->area.y + flow->area.height - flow->y;
}

bool sg_flow_ensure_space(SgFlow *flow, double height) {
    bool breaks = height > sg_flow_space_left(flow) + 0.01 && flow->y > flow->area.y;
    if (breaks)
        sg_flow_new_page(flow);
    return breaks;
}

SgBox sg_flow_allocate(SgFlow *flow, double height) {
    sg_flow_ensure_space(flow, height);
    SgBox box = {flow->area.x, flow->y, flow->area.width, height};
    flow->y += height;
    return box;
}

static SgTextStyle body_style(double width) {
    return (SgTextStyle){SG_BODY_SIZE, SG_COLOR_TEXT, .width = width, .lines = SG_ANY_LINES};
}

static SgBox place_text(SgFlow *flow, const SgTypeset *text) {
    SgBox box = sg_flow_allocate(flow, text->height);
    return sg_draw_typeset(flow->canvas, text, box.x, box.y);
}

SgBox sg_flow_text(SgFlow *flow, const char *text, SgTextStyle style) {
    if (style.width == 0)
        style.width = flow->area.width;
    g_auto(SgTypeset) set = sg_typeset(flow->canvas, text, style);
    return place_text(flow, &set);
}

void sg_flow_heading(SgFlow *flow, const char *title, const char *intro, double keep_with_next) {
    g_auto(SgTypeset) text = sg_typeset(flow->canvas, intro, body_style(flow->area.width));
    if (flow->y > flow->area.y)
        flow->y += ABOVE_HEADING;
    sg_flow_ensure_space(flow, sg_line_height(HEADING_SIZE) + text.height + 2 * BELOW_PARAGRAPH +
                                   keep_with_next);
    sg_canvas_bookmark(flow->canvas, title, flow->page, flow->y - BELOW_PARAGRAPH);
    sg_flow_text(flow, title, (SgTextStyle){HEADING_SIZE, SG_COLOR_TEXT, .bold = true});
    flow->y += BELOW_PARAGRAPH / 2.0;
    if (intro) {
        place_text(flow, &text);
        flow->y += 1.5 * BELOW_PARAGRAPH;
    }
}

void sg_flow_subheading(SgFlow *flow, const SgHeading *heading, double keep_with_next) {
    enum { ABOVE = 9, HEIGHT = 19, INSET = 8, AROUND_INTRO = 4 };
    g_auto(SgTypeset) intro =
        sg_typeset(flow->canvas, heading->intro, body_style(flow->area.width));
    flow->y += ABOVE;
    sg_flow_ensure_space(flow, HEIGHT + intro.height + 2 * AROUND_INTRO + keep_with_next);
    SgBox box = sg_flow_allocate(flow, HEIGHT);
    sg_fill_box(flow->canvas, box, SG_COLOR_PANEL);
    sg_fill_box(flow->canvas, (SgBox){box.x, box.y, 2.5, box.height}, heading->color);
    SgBox taken =
        sg_draw_text(flow->canvas, heading->count_text, box.x + box.width - INSET, box.y + 4,
                     (SgTextStyle){SG_SMALL_SIZE, heading->color, true, .align = SG_RIGHT});
    sg_draw_text(
        flow->canvas, heading->title, box.x + INSET, box.y + 2.2,
        (SgTextStyle){10.5, SG_COLOR_TEXT, true, .width = box.width - taken.width - 3 * INSET});
    if (heading->intro) {
        flow->y += AROUND_INTRO;
        place_text(flow, &intro);
        flow->y += AROUND_INTRO;
    }
}

void sg_flow_definition(SgFlow *flow, const char *term, const char *text) {
    SgTextStyle term_style = body_style(TERM_WIDTH - SG_BODY_SIZE);
    term_style.bold = true;
    g_auto(SgTypeset) left = sg_typeset(flow->canvas, term, term_style);
    g_auto(SgTypeset) right =
        sg_typeset(flow->canvas, text, body_style(flow->area.width - TERM_WIDTH));
    SgBox box = sg_flow_allocate(flow, MAX(left.height, right.height));
    sg_draw_typeset(flow->canvas, &left, box.x, box.y);
    sg_draw_typeset(flow->canvas, &right, box.x + TERM_WIDTH, box.y);
    flow->y += BELOW_PARAGRAPH / 2.0;
}
