#include "viz/canvas.h"

#include "base/error.h"
#include "graph/address.h"
#include "viz/image_encoding.h"
#include "viz/svg_layer.h"
#include "viz/wording.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

/* An image in a PDF or SVG has about this many pixels, if it fills the page. */
static const double pixels_per_page = 5e6;

static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned length) {
    fwrite(bytes, 1, length, stream);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_status_t append_bytes(void *text, const unsigned char *bytes, unsigned length) {
    g_string_append_len(text, (const char *)bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *pdf_surface(const SgCanvasOptions *options, FILE *stream) {
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(write_bytes, stream, options->width, options->height);
    g_autofree char *title = sg_printable(options->title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "sitegraph " SG_VERSION);
    g_autoptr(GDateTime) time = sg_parse_time(options->time);
    if (time) {
        g_autofree char *date = g_date_time_format(time, "%Y-%m-%dT%H:%M:%SZ");
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, date);
    }
    return surface;
}

static cairo_surface_t *new_surface(const SgCanvasOptions *options, FILE *stream, GString *svg) {
    if (options->format == SG_PICTURE_PDF)
        return pdf_surface(options, stream);
    if (options->format == SG_PICTURE_SVG)
        return cairo_svg_surface_create_for_stream(append_bytes, svg, options->width,
                                                   options->height);
    return cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)lround(options->width),
                                      (int)lround(options->height));
}

/* Text is measured without hinting, so that it takes the same room at any scale in any format, and
 * in one language, so that the locale does not choose its fonts. */
static PangoContext *new_text_context(void) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, false);
    pango_context_set_language(context, pango_language_from_string("en"));
    return context;
}

static bool check(cairo_status_t status, GError **error) {
    return status == CAIRO_STATUS_SUCCESS ||
           sg_fail(error, "cannot draw the picture: %s", cairo_status_to_string(status));
}

void sg_set_color(SgCanvas *canvas, SgColor color, double opacity) {
    cairo_set_source_rgba(canvas->cairo, sg_color_channel(color, 0) / 255.0,
                          sg_color_channel(color, 1) / 255.0, sg_color_channel(color, 2) / 255.0,
                          opacity);
}

SgCanvas *sg_canvas_new(const SgCanvasOptions *options, FILE *stream, GError **error) {
    GString *svg = options->format == SG_PICTURE_SVG ? g_string_new("") : NULL;
    cairo_surface_t *surface = new_surface(options, stream, svg);
    g_autoptr(SgCanvas) canvas = g_new(SgCanvas, 1);
    *canvas = (SgCanvas){
        .cairo = cairo_create(surface),
        .pango = new_text_context(),
        .format = options->format,
        .width = options->width / options->zoom,
        .height = options->height / options->zoom,
        .zoom = options->zoom,
        .stream = stream,
        .svg_drawing = svg,
        .svg_layer = svg ? g_string_new("") : NULL,
    };
    cairo_surface_destroy(surface);
    sg_set_color(canvas, SG_COLOR_WHITE, 1);
    cairo_paint(canvas->cairo);
    cairo_scale(canvas->cairo, options->zoom, options->zoom);
    return check(cairo_status(canvas->cairo), error) ? g_steal_pointer(&canvas) : NULL;
}

bool sg_canvas_finish(SgCanvas *canvas, GError **error) {
    cairo_surface_t *surface = cairo_get_target(canvas->cairo);
    if (!check(cairo_status(canvas->cairo), error))
        return false;
    if (canvas->format == SG_PICTURE_PNG)
        sg_write_png(surface, canvas->stream);
    cairo_surface_finish(surface);
    if (!check(cairo_surface_status(surface), error))
        return false;
    if (canvas->svg_layer)
        sg_svg_write(canvas->svg_drawing, canvas->svg_layer, canvas->zoom, canvas->stream);
    return true;
}

void sg_canvas_free(SgCanvas *canvas) {
    if (!canvas)
        return;
    cairo_destroy(canvas->cairo);
    g_object_unref(canvas->pango);
    if (canvas->svg_layer) {
        g_string_free(canvas->svg_drawing, true);
        g_string_free(canvas->svg_layer, true);
    }
    g_free(canvas);
}

/* Whole numbers, as cairo reads the attributes of tags with the locale's decimal mark. */
static long in_points(const SgCanvas *canvas, double units) {
    return lround(units * canvas->zoom);
}

void sg_canvas_link(SgCanvas *canvas, SgBox box, const char *url) {
    if (canvas->format == SG_PICTURE_PNG || !sg_is_web_address(url))
        return;
    /* cairo copies the address into the file as it is: a quote or a bracket would break it. */
    g_autofree char *safe = g_uri_escape_string(url, "%:/?#[]@!$&*+,;=", false);
    if (canvas->svg_layer) {
        sg_svg_add_link(canvas->svg_layer, box, safe);
        return;
    }
    g_autofree char *attributes = g_strdup_printf(
        "rect=[%ld %ld %ld %ld] uri='%s'", in_points(canvas, box.x), in_points(canvas, box.y),
        MAX(in_points(canvas, box.width), 1), MAX(in_points(canvas, box.height), 1), safe);
    cairo_save(canvas->cairo);
    cairo_identity_matrix(canvas->cairo);
    cairo_tag_begin(canvas->cairo, CAIRO_TAG_LINK, attributes);
    cairo_tag_end(canvas->cairo, CAIRO_TAG_LINK);
    cairo_restore(canvas->cairo);
}

void sg_canvas_bookmark(SgCanvas *canvas, const char *name, int page, double y) {
    if (canvas->format != SG_PICTURE_PDF)
        return;
    g_autofree char *place = g_strdup_printf("page=%d pos=[0 %ld]", page, in_points(canvas, y));
    cairo_pdf_surface_add_outline(cairo_get_target(canvas->cairo), CAIRO_PDF_OUTLINE_ROOT, name,
                                  place, 0);
}

SgImage sg_canvas_begin_image(const SgCanvas *canvas, SgBox box) {
    bool is_png = canvas->format == SG_PICTURE_PNG;
    double scale = is_png ? canvas->zoom : sqrt(pixels_per_page / (canvas->width * canvas->height));
    double left = floor(box.x * scale);
    double top = floor(box.y * scale);
    SgImage image = {
        .scale = scale,
        .width = (int)(ceil((box.x + box.width) * scale) - left),
        .height = (int)(ceil((box.y + box.height) * scale) - top),
    };
    image.box = (SgBox){left / scale, top / scale, image.width / scale, image.height / scale};
    image.pixels = g_new(uint32_t, (size_t)image.width * (size_t)image.height);
    return image;
}

void sg_canvas_end_image(SgCanvas *canvas, SgImage *image) {
    static const cairo_user_data_key_t pixels_key;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (void *)image->pixels, CAIRO_FORMAT_RGB24, image->width, image->height, 4 * image->width);
    cairo_surface_set_user_data(surface, &pixels_key, g_steal_pointer(&image->pixels), g_free);
    if (canvas->format != SG_PICTURE_PNG)
        sg_attach_jpeg(surface);

    cairo_t *cairo = canvas->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, image->box.x, image->box.y);
    cairo_scale(cairo, 1 / image->scale, 1 / image->scale);
    cairo_set_source_surface(cairo, surface, 0, 0);
    if (canvas->format == SG_PICTURE_PNG)
        cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_rectangle(cairo, 0, 0, image->width, image->height);
    cairo_fill(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(surface);
}
