/* The option `log`: a line of tab-separated fields for each URL of a crawl. */
#pragma once

#include "graph/site.h"

#include <stdio.h>

/* The file is opened with the first line, so a crawl that is refused leaves an earlier log alone.
 */
typedef struct {
    const char *path;
    bool appends;
    FILE *stream;
} SgCrawlLog;

/* Fails if no log can be written at `path`. Creates it if it is missing. */
bool sg_crawl_log_check(const char *path, GError **error);

/* `milliseconds` is negative for a URL that was not fetched. */
void sg_crawl_log_add(SgCrawlLog *log, const SgUrlRecord *record, int64_t milliseconds);

/* Fails if some lines could not be written. */
bool sg_crawl_log_close(SgCrawlLog *log, GError **error);
