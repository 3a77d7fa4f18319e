#include "viz/svg_layer.h"

static void add_number(GString *layer, const char *name, double value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(layer, " %s=\"%s\"", name,
                           g_ascii_formatd(digits, sizeof digits, "%.2f", value));
}

static int compare_offsets(const void *a, const void *b) {
    return ((const PangoGlyphItem *)a)->item->offset - ((const PangoGlyphItem *)b)->item->offset;
}

/* In the order of reading, with an ellipsis for what was cut. */
static char *escaped_text_of(PangoLayoutLine *line) {
    const char *text = pango_layout_get_text(line->layout);
    g_autoptr(GString) visible = g_string_new("");
    g_autoptr(GSList) runs = g_slist_sort(g_slist_copy(line->runs), compare_offsets);
    for (GSList *run = runs; run; run = run->next) {
        const PangoItem *item = ((PangoGlyphItem *)run->data)->item;
        if (item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
            g_string_append(visible, "…");
        else
            g_string_append_len(visible, text + item->offset, item->length);
    }
    return g_markup_escape_text(visible->str, -1);
}

void sg_svg_add_line(GString *layer, PangoLayoutLine *line, const SgTextStyle *style, SgPoint at,
                     double width) {
    g_autofree char *visible = escaped_text_of(line);
    if (!*visible)
        return;
    g_string_append_printf(layer, "<text fill=\"#%06X\"%s%s", style->color,
                           style->bold ? " font-weight=\"bold\"" : "",
                           line->resolved_dir == PANGO_DIRECTION_RTL ? " direction=\"rtl\"" : "");
    add_number(layer, "x", at.x + width / 2);
    add_number(layer, "y", at.y);
    add_number(layer, "font-size", style->size);
    add_number(layer, "textLength", width);
    if (style->has_halo) {
        g_string_append(layer, " stroke=\"white\" paint-order=\"stroke\"");
        add_number(layer, "stroke-width", SG_HALO_WIDTH * style->size);
    }
    g_string_append_printf(layer, " lengthAdjust=\"spacingAndGlyphs\">%s</text>\n", visible);
}

void sg_svg_add_link(GString *layer, SgBox box, const char *url) {
    g_autofree char *address = g_markup_escape_text(url, -1);
    g_string_append_printf(layer, "<a xlink:href=\"%s\"><rect fill-opacity=\"0\"", address);
    add_number(layer, "x", box.x);
    add_number(layer, "y", box.y);
    add_number(layer, "width", box.width);
    add_number(layer, "height", box.height);
    g_string_append(layer, "/></a>\n");
}

void sg_svg_write(const GString *drawing, const GString *layer, double zoom, FILE *stream) {
    const char *end = g_strrstr(drawing->str, "</svg>");
    char scale[G_ASCII_DTOSTR_BUF_SIZE];
    fwrite(drawing->str, 1, (size_t)(end - drawing->str), stream);
    fprintf(stream,
            "<g transform=\"scale(%s)\" font-family=\"Noto Sans, sans-serif\" "
            "text-anchor=\"middle\" stroke-linejoin=\"round\" stroke-opacity=\"0.9\">\n%s</g>\n%s",
            g_ascii_formatd(scale, sizeof scale, "%.6f", zoom), layer->str, end);
}
