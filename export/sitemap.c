#include "export/sitemap.h"

#include "export/text.h"
#include "export/xml.h"

enum { MAX_URLS = 50000, MAX_BYTES = 50 << 20, FRAME_BYTES = 200 };

static void append_entry(GString *out, const char *element, const char *url) {
    g_string_append_printf(out, "  <%s><loc>", element);
    sg_xml_append_text(out, url);
    g_string_append_printf(out, "</loc></%s>\n", element);
}

size_t sg_sitemap_capacity(const char *const *urls, size_t count) {
    g_autoptr(GString) entry = g_string_new(NULL);
    size_t fitting = 0;
    for (size_t bytes = FRAME_BYTES; fitting < MIN(count, MAX_URLS); fitting++) {
        append_entry(g_string_truncate(entry, 0), "url", urls[fitting]);
        bytes += entry->len;
        if (bytes > MAX_BYTES)
            break;
    }
    return fitting;
}

static void write_list(const char *root, const char *element, const char *const *urls, size_t count,
                       FILE *stream) {
    g_autoptr(GString) out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    g_string_append_printf(out, "<%s xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n",
                           root);
    for (size_t i = 0; i < count; i++) {
        append_entry(out, element, urls[i]);
        sg_flush_if_full(out, stream);
    }
    g_string_append_printf(out, "</%s>\n", root);
    sg_flush(out, stream);
}

void sg_sitemap_write(const char *const *urls, size_t count, FILE *stream) {
    write_list("urlset", "url", urls, count, stream);
}

void sg_sitemap_write_index(const char *const *urls, size_t count, FILE *stream) {
    write_list("sitemapindex", "sitemap", urls, count, stream);
}
