#include "page/menu.h"

#include "page/squeeze.h"

typedef struct {
    GArray *links;
    unsigned open_lists;
    GString *heading;
    bool in_heading;
    GString *anchor;
    bool in_anchor;
} MenuReader;

static char *finish(GString *text) {
    return g_strchomp(g_strdup(text->str));
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    MenuReader *state = data;
    if (tag == SG_TAG_A) {
        state->in_anchor = state->open_lists > 0 && sg_html_attribute(attributes, "href");
        g_string_truncate(state->anchor, 0);
    } else if (tag != SG_TAG_LI) {
        state->open_lists++;
        state->in_heading = false;
    } else if (state->open_lists == 1) {
        state->in_heading = true;
        g_string_truncate(state->heading, 0);
    }
}

static void on_end(void *data, SgTag tag) {
    MenuReader *state = data;
    if (tag == SG_TAG_A && state->in_anchor) {
        SgMenuLink link = {finish(state->anchor), finish(state->heading)};
        g_array_append_val(state->links, link);
        state->in_anchor = state->in_heading = false;
    } else if ((tag == SG_TAG_UL || tag == SG_TAG_OL) && state->open_lists > 0) {
        state->open_lists--;
    }
}

static void on_text(void *data, const char *text, size_t length) {
    MenuReader *state = data;
    if (state->in_anchor)
        sg_squeeze_append(state->anchor, 0, text, length);
    if (state->in_heading)
        sg_squeeze_append(state->heading, 0, text, length);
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
    MenuReader state = {g_array_new(FALSE, FALSE, sizeof(SgMenuLink)), .heading = heading,
                        .anchor = anchor};
    g_array_set_clear_func(state.links, clear_link);
    sg_html_parse(parser, source, &reader, &state);
    return state.links;
}
