#include "crawl/record/converter.h"

#include "crawl/decompress.h"
#include "crawl/feeds/feed.h"
#include "graph/responses.h"
#include "page/documents/reader.h"

#include <xxhash.h>

#define DIGEST_NOTE SG_NOTE_PREFIX "Document-Digest"

struct SgConverter {
    SgConverterOptions options;
    GHashTable *known; /* The SgUrlRecord of `previous`, by digest. */
    GMutex mutex;
    GQueue idle_readers;
};

/* The headers, and with `has_source` also the source, that the previous crawl stored. NULL if they
 * are damaged. */
static SgResponse *stored_response(const SgSite *site, SgUrlRecord record, bool has_source) {
    record.source_length = has_source ? record.source_length : 0;
    g_autoptr(SgResponse) response = sg_response_new(record.url);
    GString *stored = response->headers;
    if (!sg_response_read_stored(site, &record, stored, NULL))
        return NULL;
    if (record.source_length > 0)
        response->source =
            g_string_new_len(stored->str + record.headers_length, record.source_length);
    g_string_truncate(stored, record.headers_length);
    return g_steal_pointer(&response);
}

static void index_documents(GHashTable *known, SgSite *site) {
    const SgUrlRecord *urls = sg_site_urls(site, NULL);
    for (uint32_t url = 0; urls && url < site->url_count; url++) {
        if (urls[url].kind != SG_URL_FILE && !(urls[url].flags & SG_URL_START))
            continue;
        g_autoptr(SgResponse) response = stored_response(site, urls[url], false);
        char *digest = response ? sg_response_header(response, DIGEST_NOTE) : NULL;
        if (digest)
            g_hash_table_insert(known, digest, (void *)&urls[url]);
    }
}

SgConverter *sg_converter_new(const SgConverterOptions *options) {
    SgConverter *converter = g_new0(SgConverter, 1);
    converter->options = *options;
    converter->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_mutex_init(&converter->mutex);
    if (options->reads_documents && options->previous)
        index_documents(converter->known, options->previous);
    return converter;
}

void sg_converter_free(SgConverter *converter) {
    g_queue_clear_full(&converter->idle_readers, (GDestroyNotify)sg_document_reader_free);
    g_mutex_clear(&converter->mutex);
    g_hash_table_unref(converter->known);
    g_free(converter);
}

/* SG_DOCUMENT_NONE if the previous crawl has not read that file. */
static SgDocumentStatus recall(const SgConverter *converter, const char *digest, GString **html) {
    const SgUrlRecord *record = g_hash_table_lookup(converter->known, digest);
    g_autoptr(SgResponse) earlier =
        record ? stored_response(converter->options.previous, *record, true) : NULL;
    SgDocumentStatus status = earlier ? sg_response_document_status(earlier) : SG_DOCUMENT_NONE;
    if (!sg_document_has_text(status))
        return status;
    if (!earlier->source || !sg_response_restore_body(earlier))
        return SG_DOCUMENT_NONE;
    *html = g_steal_pointer(&earlier->body);
    return status;
}

/* There come to be as many readers as threads that need one at the same time. */
static SgDocumentStatus parse(SgConverter *converter, const SgServedFile *file, GString **html) {
    g_mutex_lock(&converter->mutex);
    SgDocumentReader *reader = g_queue_pop_head(&converter->idle_readers);
    g_mutex_unlock(&converter->mutex);
    if (!reader)
        reader = sg_document_reader_new(converter->options.timeout, converter->options.stop);
    SgDocumentStatus status = sg_document_read(reader, file, html);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&converter->mutex);
    g_queue_push_head(&converter->idle_readers, reader);
    return status;
}

static SgDocumentStatus read_document(SgConverter *converter, SgResponse *response,
                                      const SgServedFile *file, GString **html) {
    XXH128_hash_t hash = XXH3_128bits(file->bytes, file->length);
    g_autofree char *digest =
        g_strdup_printf("%016jx%016jx", (uintmax_t)hash.high64, (uintmax_t)hash.low64);
    SgDocumentStatus status = recall(converter, digest, html);
    if (status == SG_DOCUMENT_NONE)
        status = parse(converter, file, html);
    if (sg_document_is_settled(status))
        sg_response_set_header(response, DIGEST_NOTE, digest);
    else if (converter->options.stop && *converter->options.stop) /* A resumed crawl asks again. */
        sg_response_fail(response, SG_REFUSED, "the crawl was interrupted");
    return status;
}

static SgDocumentStatus read_feed(const SgResponse *response, const SgServedFile *file,
                                  SgHtmlParser *parser, GString **html) {
    g_autoptr(SgFeed) feed = sg_feed_parse(file);
    if (feed)
        *html = sg_feed_as_page(feed, response->url, parser);
    return feed ? SG_DOCUMENT_FEED : SG_DOCUMENT_NONE;
}

/* A file that is too large or too slow to read is no broken link. */
static SgDocumentStatus forgive_failure(SgResponse *response, bool is_document) {
    bool is_too_large = sg_response_is_too_large(response);
    response->outcome = SG_ANSWERED;
    response->has_remedy = false;
    g_clear_pointer(&response->reason, g_free);
    if (!is_document)
        return SG_DOCUMENT_NONE;
    return is_too_large ? SG_DOCUMENT_TOO_LARGE : SG_DOCUMENT_NOT_DOWNLOADED;
}

static SgDocumentStatus convert_file(SgConverter *converter, SgResponse *response,
                                     const SgServedFile *file, SgFileFormat format,
                                     SgHtmlParser *parser) {
    bool is_named = sg_is_named_as_document(response->url, file->content_type);
    if (response->outcome == SG_UNUSABLE)
        return forgive_failure(response, format != SG_FILE_OTHER || is_named);
    if (format == SG_FILE_UNSUPPORTED)
        return SG_DOCUMENT_UNSUPPORTED;
    if (format == SG_FILE_OTHER)
        return is_named ? SG_DOCUMENT_DAMAGED : SG_DOCUMENT_NONE;
    GString *html = NULL;
    SgDocumentStatus status = SG_DOCUMENT_NONE;
    if (format == SG_FILE_FEED)
        status = read_feed(response, file, parser, &html);
    else if (converter->options.reads_documents)
        status = read_document(converter, response, file, &html);
    if (status != SG_DOCUMENT_NONE)
        response->size = file->length;
    if (html) {
        g_string_free(response->body, TRUE);
        response->body = html;
    }
    return status;
}

/* An unchanged document of a crawl that read them is a mere file in one that does not. */
static void forget_document(SgResponse *response) {
    sg_response_remove_header(response, SG_NOTE_DOCUMENT);
    sg_response_remove_header(response, DIGEST_NOTE);
    g_string_free(g_steal_pointer(&response->source), TRUE);
    g_string_free(g_steal_pointer(&response->body), TRUE);
}

void sg_convert(SgConverter *converter, SgResponse *response, SgHtmlParser *parser) {
    bool reads_documents = converter->options.reads_documents;
    if (response->source) {
        if (!reads_documents && !response->journal_offset &&
            sg_document_is_settled(sg_response_document_status(response)))
            forget_document(response);
        return;
    }
    if (response->status / 100 != 2 ||
        (response->outcome != SG_ANSWERED && response->outcome != SG_UNUSABLE))
        return;
    SgDeclaredType declared = sg_response_declared_type(response);
    bool may_be_page =
        declared == SG_HTML || (declared == SG_UNTYPED && sg_looks_like_html(response->body));
    if (may_be_page &&
        g_ascii_strncasecmp(response->body->str, "<!doctype", strlen("<!doctype")) == 0)
        return;
    g_autofree char *type = sg_response_header(response, "Content-Type");
    SgServedFile file = {response->body->str, response->body->len, type ? type : ""};
    SgFileFormat format = sg_file_format(&file);
    /* Scripts that serve files often leave the type at its default, which is HTML. */
    if (may_be_page && format != SG_FILE_FEED && !sg_file_has_signature(format))
        return;
    SgDocumentStatus status = convert_file(converter, response, &file, format, parser);
    if (reads_documents || status == SG_DOCUMENT_FEED)
        sg_response_set_header(response, SG_NOTE_DOCUMENT, sg_document_statuses[status].name);
    if (!sg_response_has_converted_text(response))
        g_string_free(g_steal_pointer(&response->body), TRUE);
}
