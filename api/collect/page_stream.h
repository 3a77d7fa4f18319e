/* The option `on-page`: sends each crawled page to the user's program as a line of JSON. */
#pragma once

#include "base/child.h"
#include "crawl/response.h"
#include "graph/site.h"

typedef struct SgPageStream SgPageStream;

/* Starts the program. `site` is the name for each line to carry, or NULL. It borrows both. */
SgPageStream *sg_page_stream_new(const SgChildOptions *options, const char *site, GError **error);

/* For SgCrawlObserver.page. It waits only if the program has fallen far behind. */
void sg_page_stream_add(SgPageStream *stream, const SgUrlRecord *record,
                        const SgResponse *response);

/* Waits for the program to end, and frees the stream. Fails if the program did. */
bool sg_page_stream_finish(SgPageStream *stream, GError **error);
