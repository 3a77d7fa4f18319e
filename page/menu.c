#include "page/menu.h"

#include "page/squeeze.h"

typedef struct {
    GArray *links;
    unsigned open_lists;
    GString *heading;
    bool in_heading;
    GString *anchor;
    bool in_anchor;
} Reading;

static char *finish(GString *text) {
    return g_strchomp(g_strdup(text->str));
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    Reading *reading = data;
    if (tag == SG_TAG_A) {
        reading->in_anchor = reading->open_lists > 0 && sg_html_attribute(attributes, "href");
        g_string_truncate(reading->anchor, 0);
    } else if (tag != SG_TAG_LI) {
        reading->open_lists++;
        reading->in_heading = false;
    } else if (reading->open_lists == 1) {
        reading->in_heading = true;
        g_string_truncate(reading->heading, 0);
    }
}

static void on_end(void *data, SgTag tag) {
    Reading *reading = data;
    if (tag == SG_TAG_A && reading->in_anchor) {
        SgMenuLink link = {finish(reading->anchor), finish(reading->heading)};
        g_array_append_val(reading->links, link);
        reading->in_anchor = reading->in_heading = false;
    } else if ((tag == SG_TAG_UL || tag == SG_TAG_OL) && reading->open_lists > 0) {
        reading->open_lists--;
    }
}

static void on_text(void *data, const char *text, size_t length) {
    Reading *reading = data;
    if (reading->in_anchor)
        sg_squeeze_append(reading->anchor, 0, text, length);
    if (reading->in_heading)
        sg_squeeze_append(reading->heading, 0, text, length);
}

static void on_gap(void *data, bool is_block G_GNUC_UNUSED) {
    on_text(data, " ", 1);
}

static void clear_link(void *data) {
    SgMenuLink *link = data;
    g_free(link->anchor);
    g_free(link->heading);
}

GArray *sg_menu_read(SgHtmlParser *parser, const SgHtmlSource *source) {
    static const char *const attributes[] = {"href", NULL};
    static const SgHtmlReader reader = {
        .tags = {[SG_TAG_A] = true, [SG_TAG_LI] = true, [SG_TAG_UL] = true, [SG_TAG_OL] = true},
        .attributes = attributes,
        .all_text = true,
        .start = on_start,
        .end = on_end,
        .text = on_text,
        .gap = on_gap,
    };
    g_autoptr(GString) heading = g_string_new(NULL);
    g_autoptr(GString) anchor = g_string_new(NULL);
    Reading reading = {g_array_new(FALSE, FALSE, sizeof(SgMenuLink)), .heading = heading,
                       .anchor = anchor};
    g_array_set_clear_func(reading.links, clear_link);
    sg_html_parse(parser, source, &reader, &reading);
    return reading.links;
}
