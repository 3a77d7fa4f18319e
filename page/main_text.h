/* How much a page has to say. */
#pragma once

#include "page/html/html.h"

/* The bytes of its text, without white space, that stand outside links, `noscript` and the regions
 * of page/regions.h. */
size_t sg_main_text_length(SgHtmlParser *parser, const SgHtmlSource *source);
