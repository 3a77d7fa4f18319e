#include "viz/text.h"

#include "viz/shapes.h"
#include "viz/svg_layer.h"
#include "viz/wording.h"

#include <string.h>

/* All text is laid out at one size and scaled by cairo, as each new size costs a font search. */
enum { LAYOUT_FONT_SIZE = 32 };

/* More than fits on any line. Shaping a megabyte of title would take seconds. */
enum { MAX_CHARACTERS_PER_LINE = 300 };

static double scale_of(const SgTextStyle *style) {
    return style->size / LAYOUT_FONT_SIZE;
}

static char *shortened(const char *text, const SgTextStyle *style) {
    char *line = sg_printable(text);
    long max_length = (long)MAX_CHARACTERS_PER_LINE * MAX(style->lines, 1);
    long length = g_utf8_strlen(line, -1);
    if (length <= max_length)
        return line;
    g_autofree char *whole = line;
    g_autofree char *head = g_utf8_substring(whole, 0, max_length / 2);
    return g_strconcat(head, "…", g_utf8_offset_to_pointer(whole, length - max_length / 2), NULL);
}

static char *text_to_set(const char *text, const SgTextStyle *style) {
    if (!style->has_breaks || !text)
        return shortened(text, style);
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n", SG_ANY_LINES);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        g_autofree char *whole = *paragraph;
        *paragraph = shortened(whole, style);
    }
    return g_strjoinv("\n", paragraphs);
}

static void set_font(PangoLayout *layout, bool bold) {
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, "Noto Sans,sans-serif");
    pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, LAYOUT_FONT_SIZE * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
}

/* Turns off hyphenation, as a hyphen would look like part of a URL, and forbids a line break after
 * the first slash of a path, or between it and its bullet. */
static void protect_paths(PangoLayout *layout, const char *line) {
    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(false));
    for (const char *at = line; *at; at++) {
        if (!strchr(" (", *at) || at[1] != '/' || !at[2])
            continue;
        PangoAttribute *no_break = pango_attr_allow_breaks_new(false);
        bool has_bullet =
            at - line >= (ptrdiff_t)strlen("•") && g_str_has_prefix(at - strlen("•"), "•");
        no_break->start_index = (guint)(at + !has_bullet - line);
        no_break->end_index = (guint)(g_utf8_next_char(at + 2) - line);
        pango_attr_list_insert(attributes, no_break);
    }
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
}

/* Pango widens an ellipsis until its line is full, which leaves a gap in the middle of a URL. */
static void close_gaps(PangoLayout *layout) {
    for (GSList *line = pango_layout_get_lines(layout); line; line = line->next)
        for (GSList *item = ((PangoLayoutLine *)line->data)->runs; item; item = item->next) {
            PangoGlyphItem *run = item->data;
            if (!(run->item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS))
                continue;
            PangoGlyphInfo *last = &run->glyphs->glyphs[run->glyphs->num_glyphs - 1];
            PangoRectangle natural;
            pango_font_get_glyph_extents(run->item->analysis.font, last->glyph, NULL, &natural);
            last->geometry.width = MIN(last->geometry.width, natural.width);
        }
}

SgTypeset sg_typeset(SgCanvas *canvas, const char *text, SgTextStyle style) {
    PangoLayout *layout = pango_layout_new(canvas->pango);
    g_autofree char *line = text_to_set(text, &style);
    set_font(layout, style.bold);
    pango_layout_set_auto_dir(layout, !style.is_path);
    pango_layout_set_text(layout, line, -1);
    if (style.width > 0) {
        pango_layout_set_width(layout, pango_units_from_double(style.width / scale_of(&style)));
        pango_layout_set_height(layout, -MAX(style.lines, 1));
        protect_paths(layout, line);
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        pango_layout_set_ellipsize(layout, style.is_path && !strchr(line, ' ')
                                               ? PANGO_ELLIPSIZE_MIDDLE
                                               : PANGO_ELLIPSIZE_END);
        if (pango_layout_is_ellipsized(layout))
            close_gaps(layout);
    }
    PangoRectangle extents;
    pango_layout_get_extents(layout, NULL, &extents);
    return (SgTypeset){
        .layout = layout,
        .style = style,
        .width = pango_units_to_double(extents.width) * scale_of(&style),
        .height = pango_layout_get_line_count(layout) * sg_line_height(style.size),
    };
}

void sg_typeset_clear(SgTypeset *text) {
    g_clear_object(&text->layout);
}

static double left_of(const SgTypeset *text, double x, double width) {
    static const double shares[] = {[SG_LEFT] = 0, [SG_CENTER] = 0.5, [SG_RIGHT] = 1};
    return x - shares[text->style.align] * width;
}

/* `at` is where its baseline starts. */
static void paint_line(SgCanvas *canvas, PangoLayoutLine *line, const SgTextStyle *style,
                       SgPoint at) {
    cairo_t *cairo = canvas->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, at.x, at.y);
    cairo_scale(cairo, scale_of(style), scale_of(style));
    if (style->has_halo) {
        cairo_set_tolerance(cairo, 0.4);
        cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
        cairo_move_to(cairo, 0, 0);
        pango_cairo_layout_line_path(cairo, line);
        sg_stroke(canvas, SG_HALO_WIDTH * LAYOUT_FONT_SIZE, SG_COLOR_WHITE, 0.9);
    }
    sg_set_color(canvas, style->color, 1);
    cairo_move_to(cairo, 0, 0);
    pango_cairo_show_layout_line(cairo, line);
    cairo_new_path(cairo);
    cairo_restore(cairo);
}

/* Lines are placed here, so that neither the direction of a script nor the height of its font
 * moves them. */
SgBox sg_draw_typeset(SgCanvas *canvas, const SgTypeset *text, double x, double y) {
    const SgTextStyle *style = &text->style;
    double baseline = y + 1.06 * style->size;
    for (GSList *line = pango_layout_get_lines_readonly(text->layout); line; line = line->next) {
        PangoRectangle extents;
        pango_layout_line_get_extents(line->data, NULL, &extents);
        double width = pango_units_to_double(extents.width) * scale_of(style);
        SgPoint start = {left_of(text, x, width), baseline};
        if (canvas->svg_layer)
            sg_svg_add_line(canvas->svg_layer, line->data, style, start, width);
        else
            paint_line(canvas, line->data, style, start);
        baseline += sg_line_height(style->size);
    }
    return (SgBox){left_of(text, x, text->width), y, text->width, text->height};
}

SgBox sg_draw_text(SgCanvas *canvas, const char *text, double x, double y, SgTextStyle style) {
    g_auto(SgTypeset) set = sg_typeset(canvas, text, style);
    return sg_draw_typeset(canvas, &set, x, y);
}
