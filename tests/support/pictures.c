#include "tests/support/pictures.h"

#include "metrics/ranks.h"
#include "viz/map/picture.h"
#include "viz/report/writer.h"

#include <glib/gstdio.h>

static SgTable *sample_nodes(const SgGraph *graph, uint32_t start) {
    g_autoptr(GRand) random = g_rand_new_with_seed(graph->node_count);
    SgTable *nodes = sg_table_new(0);
    sg_table_add(nodes, "url", SG_TEXT);
    sg_table_add(nodes, "title", SG_TEXT);
    sg_table_add(nodes, "x", SG_REAL);
    sg_table_add(nodes, "y", SG_REAL);
    sg_table_add(nodes, "section", SG_TEXT);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        g_autofree char *url = g_strdup_printf("http://example.test/part%u/%u.html", i % 5, i);
        g_autofree char *title = g_strdup_printf("Page %u | Example", i);
        g_autofree char *section = g_strdup_printf("/part%u/", i % 5);
        double x = 1000 * g_rand_double(random);
        double y = 700 * g_rand_double(random);
        sg_table_append(
            nodes,
            (SgCell[]){
                {.text = url}, {.text = title}, {.real = x}, {.real = y}, {.text = section}});
    }
    sg_add_depths(graph, start, nodes);
    sg_add_degrees(graph, "inlinks", "outlinks", nodes);
    g_assert_true(sg_add_pagerank(graph, nodes, NULL));
    return nodes;
}

SampleSite *sample_site(SgGraph *graph) {
    uint32_t start = graph->node_count > 0 ? 0 : SG_NONE;
    SampleSite *site = g_new(SampleSite, 1);
    *site = (SampleSite){
        .info = {.start_url = "http://example.test/part0/0.html",
                 .name = "example.test",
                 .time = "2031-03-04T05:06:07Z"},
        .graph = graph,
        .nodes = sample_nodes(graph, start),
        .structural = g_new(bool, graph->edge_count + 1),
        .figures = sg_figures_new(graph, &(SgFigureOptions){0}, NULL),
    };
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        site->structural[edge] = edge % 3 == 0;
    site->map = (SgMap){&site->info, graph, site->nodes, start, .structural = site->structural};
    site->report = (SgReport){&site->map, site->figures->summary, site->figures->path_lengths};
    return site;
}

void sample_site_free(SampleSite *site) {
    sg_graph_free(site->graph);
    sg_table_free(site->nodes);
    sg_figures_free(site->figures);
    g_free(site->structural);
    g_free(site);
}

SgCell *sample_cells(SampleSite *site, const char *column) {
    return sg_table_find(site->nodes, column)->cells;
}

GBytes *captured_bytes(Capture *capture) {
    char *bytes = capture_end(capture);
    return g_bytes_new_take(bytes, capture->length);
}

GBytes *map_bytes(const SgMap *map, SgPictureFormat format, int width, int height) {
    Capture capture;
    g_assert_true(sg_map_write(map, format, width, height, capture_begin(&capture), NULL));
    return captured_bytes(&capture);
}

GBytes *report_bytes(const SgReport *report, SgPictureFormat format) {
    Capture capture;
    g_assert_true(sg_report_write(report, format, capture_begin(&capture), NULL));
    return captured_bytes(&capture);
}

static char *temporary_file(GBytes *bytes) {
    char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    g_assert_true(g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL),
                                           (gssize)g_bytes_get_size(bytes), 0, 0600, NULL));
    return path;
}

cairo_surface_t *decode_png(GBytes *png) {
    g_autofree char *path = temporary_file(png);
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    g_unlink(path);
    g_assert_cmpint(cairo_surface_status(image), ==, CAIRO_STATUS_SUCCESS);
    return image;
}

SgColor pixel_at(cairo_surface_t *image, int x, int y) {
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(image);
    return pixels[y * cairo_image_surface_get_stride(image) / 4 + x] & 0xFFFFFF;
}

char *output_on(const char *command, GBytes *file) {
    g_autofree char *path = temporary_file(file);
    g_autofree char *quoted = g_shell_quote(path);
    g_autofree char *line = g_strdup_printf(command, quoted);
    g_autofree char *complaints = NULL;
    g_autoptr(GError) error = NULL;
    char *output = NULL;
    int status = 0;
    g_spawn_command_line_sync(line, &output, &complaints, &status, &error);
    g_unlink(path);
    g_assert_no_error(error);
    g_assert_cmpstr(complaints, ==, "");
    g_assert_cmpint(status, ==, 0);
    return output;
}

static double attribute(const char *element, const char *name) {
    return g_ascii_strtod(strchr(strstr(element, name), '"') + 1, NULL);
}

/* Without the blank that a font keeps above and below its letters. */
static SgBox box_of_word(const char *element) {
    double x = attribute(element, "xMin");
    double y = attribute(element, "yMin");
    double height = attribute(element, "yMax") - y;
    return (SgBox){x + 0.2, y + 0.2 * height, attribute(element, "xMax") - x - 0.4, 0.6 * height};
}

void assert_words_are_clear(GBytes *pdf) {
    g_autofree char *xml = output_on("pdftotext -bbox %s -", pdf);
    g_auto(GStrv) lines = g_strsplit(xml, "\n", -1);
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(SgBox));
    SgBox page = {0};
    for (char **line = lines; *line; line++) {
        if (strstr(*line, "<page ")) {
            page = (SgBox){0, 0, attribute(*line, "width"), attribute(*line, "height")};
            g_array_set_size(words, 0);
        } else if (strstr(*line, "<word ")) {
            SgBox word = box_of_word(*line);
            if (!sg_box_contains(sg_box_grown(page, -10), word))
                g_error("off the page: %s", *line);
            for (size_t i = 0; i < words->len; i++)
                if (sg_boxes_overlap(word, g_array_index(words, SgBox, i)))
                    g_error("over another word: %s", *line);
            g_array_append_val(words, word);
        }
    }
    g_assert_cmpuint(words->len, >, 0);
}
