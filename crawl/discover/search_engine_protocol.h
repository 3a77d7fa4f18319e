/* Requests and responses of search engines: SearXNG's JSON API, and OpenSearch 1.1. */
#pragma once

#include "crawl/response.h"

/* A new OpenSearch template for `engine`, which is a template or the URL of a SearXNG. Fails if it
 * is not a web address, or requires an unknown parameter. */
char *sg_search_engine_template(const char *engine, GError **error);

/* Whether the template can ask for more than the first page. */
bool sg_opensearch_has_paging(const char *template);

/* The new URL for page `number`, from 1, after `skipped` results. NULL if that is not valid. */
char *sg_opensearch_url(const char *template, const char *query, unsigned number, unsigned skipped);

/* A new array with the URL of each entry in a JSON, RSS or Atom response, or NULL for an entry
 * without one. An error message continues a sentence about the engine, as in "answers with
 * HTML". A new text such as "google (CAPTCHA)" is added to `unresponsive` for each source of a
 * SearXNG that failed. */
GPtrArray *sg_search_engine_results(const SgResponse *response, GPtrArray *unresponsive,
                                    GError **error);
