#include "graph/responses.h"

#include "base/error.h"
#include "base/output.h"
#include "base/parallel.h"

#include <errno.h>
#include <unistd.h>
#include <zstd.h>

struct SgResponseReader {
    ZSTD_DCtx *zstd;
    GString *stored;
    GString *source;
};

SgResponseReader *sg_response_reader_new(void) {
    SgResponseReader *reader = g_new(SgResponseReader, 1);
    *reader = (SgResponseReader){ZSTD_createDCtx(), g_string_new(NULL), g_string_new(NULL)};
    return reader;
}

void sg_response_reader_free(SgResponseReader *reader) {
    if (!reader)
        return;
    ZSTD_freeDCtx(reader->zstd);
    g_string_free(reader->stored, TRUE);
    g_string_free(reader->source, TRUE);
    g_free(reader);
}

static bool fail_damaged(const SgUrlRecord *url, GError **error) {
    return sg_fail_as(error, SG_ERROR_BAD_STORE,
                      "the stored source of %s is damaged; crawl the site again", url->url);
}

bool sg_response_read_stored(const SgSite *site, const SgUrlRecord *url, GString *buffer,
                             GError **error) {
    size_t length = (size_t)url->headers_length + url->source_length;
    g_string_set_size(buffer, buffer->len + length);
    if (length == 0)
        return true;
    ssize_t got = pread(site->responses_fd, buffer->str + buffer->len - length, length,
                        (off_t)url->response_offset);
    if (got >= 0)
        return (size_t)got == length || fail_damaged(url, error);
    /* The descriptor is missing only if the process had run out of them. */
    errno = site->responses_fd < 0 ? EMFILE : errno;
    return sg_fail_errno(error, "read the stored source of", url->url);
}

bool sg_site_is_private(const SgSite *site) {
    struct stat file;
    return fstat(site->responses_fd, &file) == 0 && sg_is_private(&file);
}

bool sg_response_read_source(SgResponseReader *reader, const SgSite *site, const SgUrlRecord *url,
                             SgHtmlSource *source, GError **error) {
    *source = (SgHtmlSource){"", 0, url->content_type};
    if (url->source_length == 0)
        return true;
    if (!sg_response_read_stored(site, url, g_string_truncate(reader->stored, 0), error))
        return false;
    const char *frame = reader->stored->str + url->headers_length;
    uint64_t size = ZSTD_getFrameContentSize(frame, url->source_length);
    /* The `size` of a document is that of the file, and not of its text. */
    if (size > INT32_MAX || (size != url->size && url->kind != SG_URL_FILE))
        return fail_damaged(url, error);
    g_string_set_size(reader->source, size);
    if (ZSTD_decompressDCtx(reader->zstd, reader->source->str, size, frame, url->source_length) !=
        size)
        return fail_damaged(url, error);
    source->bytes = reader->source->str;
    source->length = size;
    return true;
}

typedef struct {
    SgResponseReader *reader;
    SgHtmlParser *parser;
    GError *error;
} Worker;

typedef struct {
    const SgSite *site;
    const uint32_t *urls;
    SgSourceVisitor visit;
    void *data;
    Worker *workers;
} Visit;

static void visit_one(size_t item, unsigned index, void *data) {
    const Visit *visit = data;
    Worker *worker = &visit->workers[index];
    uint32_t url = visit->urls ? visit->urls[item] : (uint32_t)item;
    SgHtmlSource source;
    if (!worker->error && sg_response_read_source(worker->reader, visit->site,
                                                  &visit->site->urls[url], &source, &worker->error))
        visit->visit(url, &source, worker->parser, index, visit->data);
}

bool sg_site_visit_sources(SgSite *site, const uint32_t *urls, size_t count, unsigned threads,
                           SgSourceVisitor visit, void *data, GError **error) {
    if (!sg_site_urls(site, error))
        return false;
    threads = sg_thread_count(threads);
    g_autofree Worker *workers = g_new(Worker, threads);
    for (unsigned i = 0; i < threads; i++)
        workers[i] = (Worker){sg_response_reader_new(), sg_html_parser_new(), NULL};
    sg_parallel_for(urls ? count : sg_site_page_count(site), threads, visit_one,
                    &(Visit){site, urls, visit, data, workers});
    bool ok = true;
    for (unsigned i = 0; i < threads; i++) {
        if (workers[i].error)
            g_propagate_error(ok ? error : NULL, workers[i].error);
        ok &= !workers[i].error;
        sg_response_reader_free(workers[i].reader);
        sg_html_parser_free(workers[i].parser);
    }
    return ok;
}
