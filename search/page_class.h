/* What a page is for: to say something (data), to lead elsewhere (a hub), or neither. */
#pragma once

#include "graph/site.h"
#include "page/page.h"

/* Whether more than 10 links make up half of the page's own text, or it is a choice of language. */
bool sg_page_is_hub(const SgPage *page, const SgSurroundings *surroundings);

/* A new array of the SgPageClass of each page: the one that a focused crawl gave it, or else by its
 * source. */
uint8_t *sg_site_classify(SgSite *site, unsigned threads, GError **error);
