/* Classifies pages as data (content), hubs (lists of links), or other. */
#pragma once

#include "graph/site.h"
#include "page/page.h"

/* Whether the page has more than 10 links outside its template and their text is at least as long
 * as its prose, or is a language chooser. */
bool sg_page_is_hub(const SgPage *page, const SgSurroundings *surroundings);

/* A new array with the SgPageClass of each page: the class that a focused crawl stored, or else one
 * computed from its source. */
uint8_t *sg_site_classify(SgSite *site, unsigned threads, GError **error);
