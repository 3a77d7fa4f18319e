/* How search engines are asked, and how they answer: SearXNG's JSON API, and OpenSearch 1.1. */
#pragma once

#include "crawl/response.h"

/* The new OpenSearch template for an engine as the user names it: by a template, or by the address
 * of a SearXNG. Fails if that is no web address, or wants a parameter that is unknown. */
char *sg_engine_template(const char *named, GError **error);

/* Whether the template can ask for more than the first page. */
bool sg_template_has_pages(const char *template);

/* The new URL for page `number`, from 1, after `skipped` results. NULL if that is not valid. */
char *sg_template_fill(const char *template, const char *query, unsigned number, unsigned skipped);

/* The new address of each entry in an answer of JSON, RSS or Atom; NULL for one that has none. An
 * error says what the engine does, as in "answers with HTML". */
GPtrArray *sg_engine_results(const SgResponse *response, GError **error);
