/* The stored headers and page sources of a site, read one at a time. */
#pragma once

#include "graph/site.h"
#include "page/html/html.h"

/* Holds buffers from one read to the next. Each thread needs its own. */
typedef struct SgResponseReader SgResponseReader;

SgResponseReader *sg_response_reader_new(void);
void sg_response_reader_free(SgResponseReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgResponseReader, sg_response_reader_free)

/* Sets `source` to the body of `url` as it was served, or to the HTML that was made of a document
 * or a feed, until the reader's next call. It is empty if none was kept. Fails on a damaged store.
 */
bool sg_response_read_source(SgResponseReader *reader, const SgSite *site, const SgUrlRecord *url,
                             SgHtmlSource *source, GError **error);

/* Appends the stored bytes of `url` to `buffer`: its headers, then its compressed source. */
bool sg_response_read_stored(const SgSite *site, const SgUrlRecord *url, GString *buffer,
                             GError **error);

/* `worker` is below sg_thread_count(threads), and `parser` is its own. */
typedef void (*SgSourceVisitor)(uint32_t url, const SgHtmlSource *source, SgHtmlParser *parser,
                                unsigned worker, void *data);

/* Visits the sources of `count` URLs on several threads, in no fixed order. If `urls` is NULL, it
 * visits all pages, orphans included. */
bool sg_site_visit_sources(SgSite *site, const uint32_t *urls, size_t count, unsigned threads,
                           SgSourceVisitor visit, void *data, GError **error);

/* Whether only its owner can read the journal or store that holds the site's responses, as after a
 * crawl with credentials. Every file that they are copied to must be private too. */
bool sg_site_is_private(const SgSite *site);
