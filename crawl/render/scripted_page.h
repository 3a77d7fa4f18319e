/* What a crawl with a browser needs to know of a page beyond its links. */
#pragma once

#include "crawl/response.h"

/* Set in the script template of a thin page: one with so little text that it may be a shell. */
enum { SG_THIN_TEMPLATE = 1 };

/* Marks the page of `response` if it is thin, and gives its links to routes their own targets. */
void sg_prepare_for_rendering(SgResponse *response, SgHtmlParser *parser,
                              const SgHtmlSource *source, const SgUrlRules *rules);
