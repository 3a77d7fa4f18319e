#include "viz/report/top_findings.h"

#include "viz/shapes.h"

enum { TITLE_HEIGHT = 34, BADGE_WIDTH = 44, INDENT = BADGE_WIDTH + 8, GAP = 4 };

static const double text_size = 8.8;

typedef struct {
    SgTypeset badge;
    SgTypeset sentence;
    SgColor color;
    const char *url;
} Item;

struct SgTopFindings {
    SgFlow *flow;
    const char *title;
    GArray *items;
};

static void clear_item(void *data) {
    Item *item = data;
    sg_typeset_clear(&item->badge);
    sg_typeset_clear(&item->sentence);
}

SgTopFindings *sg_top_findings_new(SgFlow *flow, const char *title) {
    SgTopFindings *top_findings = g_new(SgTopFindings, 1);
    *top_findings = (SgTopFindings){flow, title, g_array_new(false, false, sizeof(Item))};
    g_array_set_clear_func(top_findings->items, clear_item);
    return top_findings;
}

void sg_top_findings_free(SgTopFindings *top_findings) {
    if (!top_findings)
        return;
    g_array_unref(top_findings->items);
    g_free(top_findings);
}

void sg_top_findings_add(SgTopFindings *top_findings, const char *badge, SgColor color,
                         const char *sentence, const char *url) {
    const SgFlow *flow = top_findings->flow;
    SgTextStyle style = {text_size, SG_COLOR_TEXT, .width = flow->area.width - INDENT, .lines = 3};
    Item item = {
        sg_typeset(flow->canvas, badge,
                   (SgTextStyle){7.2, SG_COLOR_WHITE, true, .align = SG_CENTER}),
        sg_typeset(flow->canvas, sentence, style),
        color,
        url,
    };
    g_array_append_val(top_findings->items, item);
}

double sg_top_findings_height(const SgTopFindings *top_findings) {
    double height = top_findings->items->len > 0 ? TITLE_HEIGHT : 0;
    for (guint i = 0; i < top_findings->items->len; i++)
        height += g_array_index(top_findings->items, Item, i).sentence.height + GAP;
    return height;
}

void sg_top_findings_shorten(SgTopFindings *top_findings, double max_height) {
    GArray *items = top_findings->items;
    while (items->len > 0 && sg_top_findings_height(top_findings) > max_height)
        g_array_remove_index(items, items->len - 1);
}

void sg_top_findings_draw(const SgTopFindings *top_findings) {
    if (top_findings->items->len == 0)
        return;
    SgCanvas *canvas = top_findings->flow->canvas;
    SgBox box = sg_flow_allocate(top_findings->flow, TITLE_HEIGHT);
    sg_draw_text(canvas, top_findings->title, box.x, box.y + 12,
                 (SgTextStyle){12, SG_COLOR_TEXT, .bold = true});
    for (guint i = 0; i < top_findings->items->len; i++) {
        const Item *item = &g_array_index(top_findings->items, Item, i);
        box = sg_flow_allocate(top_findings->flow, item->sentence.height + GAP);
        double height = sg_line_height(text_size);
        sg_trace_rounded_box(canvas, (SgBox){box.x, box.y, BADGE_WIDTH, height}, 3);
        sg_fill(canvas, item->color, 1);
        sg_draw_typeset(canvas, &item->badge, box.x + BADGE_WIDTH / 2.0,
                        box.y + (height - item->badge.height) / 2);
        sg_canvas_link(canvas, sg_draw_typeset(canvas, &item->sentence, box.x + INDENT, box.y),
                       item->url);
    }
}
