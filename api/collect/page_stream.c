#include "api/collect/page_stream.h"

#include "crawl/fetch/folder.h"
#include "page/html/encoding.h"
#include "page/strings.h"
#include "page/text.h"

#include <jansson.h>
#include <string.h>
#include <zstd.h>

/* The queue is large, since open transfers can time out while the crawl waits for the program. */
enum { MAX_QUEUED_BYTES = 256 << 20 };

typedef struct {
    json_t *line; /* Without the fields that come from parsing the source. */
    GBytes *source;
    size_t size;
    size_t memory_size;
} Page;

struct SgPageStream {
    SgChild *child;
    const char *site;
    GThreadPool *writer; /* One thread, which alone uses the next three. */
    SgHtmlParser *parser;
    SgText *text;
    GError *error;

    GMutex mutex;
    GCond has_room;
    size_t queued_bytes;
};

static void add_content(SgPageStream *stream, const Page *page) {
    g_autofree char *bytes = g_malloc(page->size + 1);
    size_t length = ZSTD_decompress(bytes, page->size, g_bytes_get_data(page->source, NULL),
                                    g_bytes_get_size(page->source));
    SgHtmlSource source = {bytes, ZSTD_isError(length) ? 0 : length,
                           json_string_value(json_object_get(page->line, "content_type"))};
    const SgText *text = stream->text;
    sg_text_read(stream->text, stream->parser, &source, SG_TEXT_PLAIN);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < text->segments->len; i++) {
        const SgSegment *segment = &g_array_index(text->segments, SgSegment, i);
        g_string_append(lines, i > 0 ? "\n" : "");
        g_string_append_len(lines, text->content->str + segment->start, segment->length);
    }
    g_autoptr(GString) html = g_string_new(NULL);
    const SgHtmlReader no_callbacks = {.attributes = (const char *[]){NULL}};
    const char *encoding = sg_html_parse(stream->parser, &source, &no_callbacks, NULL);
    sg_encoding_decode(encoding, source.bytes, source.length, html);
    json_object_set_new(page->line, "language", json_string(text->language->str));
    json_object_set_new(page->line, "text", json_stringn(lines->str, lines->len));
    json_object_set_new(page->line, "html", json_stringn(html->str, html->len));
}

static void write_page(void *task, void *data) {
    g_autofree Page *page = task;
    SgPageStream *stream = data;
    if (!stream->error) {
        add_content(stream, page);
        g_autofree char *json = json_dumps(page->line, JSON_COMPACT);
        size_t length = strlen(json);
        json[length] = '\n';
        sg_child_write(stream->child, json, length + 1, &stream->error);
    }
    json_decref(page->line);
    g_bytes_unref(page->source);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&stream->mutex);
    stream->queued_bytes -= page->memory_size;
    g_cond_signal(&stream->has_room);
}

SgPageStream *sg_page_stream_new(const SgChildOptions *options, const char *site, GError **error) {
    SgChild *child = sg_child_start(options, error);
    if (!child) {
        g_prefix_error(error, "on-page: ");
        return NULL;
    }
    SgPageStream *stream = g_new(SgPageStream, 1);
    *stream = (SgPageStream){child, site, g_thread_pool_new(write_page, stream, 1, FALSE, NULL),
                             sg_html_parser_new(), .text = sg_text_new()};
    g_mutex_init(&stream->mutex);
    g_cond_init(&stream->has_room);
    return stream;
}

static json_t *links_of(const SgPage *page) {
    json_t *links = json_array();
    g_autoptr(GHashTable) seen = g_hash_table_new(sg_string_hash, g_str_equal);
    for (size_t i = 0; i < page->links->len; i++) {
        uint32_t target = g_array_index(page->links, SgPageLink, i).target;
        const char *url = sg_page_text(page, g_array_index(page->targets, uint32_t, target));
        if (g_hash_table_add(seen, (char *)url))
            json_array_append_new(links, json_string(sg_public_url(url)));
    }
    return links;
}

void sg_page_stream_add(SgPageStream *stream, const SgUrlRecord *record,
                        const SgResponse *response) {
    const GString *source = response->source;
    Page page = {json_pack("{ss* ss si ss ss sb so}", "site", stream->site, "url", record->url,
                           "status", (int)record->status, "content_type", record->content_type,
                           "title", record->title, "unchanged", (int)response->is_unchanged,
                           "links", links_of(response->page)),
                 g_bytes_new(source->str, source->len), record->size,
                 source->len + 2 * response->page->texts->len};
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&stream->mutex);
    while (stream->queued_bytes > MAX_QUEUED_BYTES)
        g_cond_wait(&stream->has_room, &stream->mutex);
    stream->queued_bytes += page.memory_size;
    g_thread_pool_push(stream->writer, g_memdup2(&page, sizeof page), NULL);
}

bool sg_page_stream_finish(SgPageStream *stream, GError **error) {
    g_thread_pool_free(stream->writer, FALSE, TRUE);
    bool is_done = !stream->error && sg_child_finish(stream->child, &stream->error);
    if (!is_done)
        g_propagate_prefixed_error(error, stream->error, "on-page: ");
    sg_child_free(stream->child);
    sg_html_parser_free(stream->parser);
    sg_text_free(stream->text);
    g_mutex_clear(&stream->mutex);
    g_cond_clear(&stream->has_room);
    g_free(stream);
    return is_done;
}
