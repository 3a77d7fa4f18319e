/* An earlier crawl of the same site, which spares downloading and parsing what has not changed. */
#pragma once

#include "crawl/fetch/wanted_files.h"
#include "crawl/response.h"
#include "graph/site.h"

typedef struct SgCache SgCache;

/* Borrows `previous`. Fails on a damaged store. If the crawl `needs_resources`, an unchanged page
 * is read again from its source. */
SgCache *sg_cache_new(SgSite *previous, bool needs_resources, GError **error);
void sg_cache_free(SgCache *cache);

/* The new header line that asks for `url` only if it has changed; NULL if that cannot be asked,
 * the stored source is damaged, or it may be one of the `files` and has yet to be read. */
char *sg_cache_condition(SgCache *cache, const char *url, SgWantedFiles files);

/* Makes a 304 for `url` the response that it stands for, with its source. Its page is already read
 * if the stored links can be trusted. */
void sg_cache_revive(SgCache *cache, const char *url, SgResponse *response);
