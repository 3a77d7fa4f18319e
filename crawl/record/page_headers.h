/* What a response's headers say of its page, beside what the page says itself. */
#pragma once

#include "crawl/response.h"

/* Adds to the response's page the directives of X-Robots-Tag and, if the page names no canonical
 * URL, that of the Link header. `rules` may be NULL. */
void sg_apply_page_headers(SgResponse *response, const SgUrlRules *rules);
