/* Turns what a tab has made of a page into a response. */
#pragma once

#include "crawl/render/tab.h"

/* A new response for the URL of `served`, which has its body and its page: the rendered page, a
 * redirect, or the served page with a note of the fault (crawl/render/notes.h). */
SgResponse *sg_response_of_rendered(const SgResponse *served, const SgRendered *rendered,
                                    SgHtmlParser *parser, const SgScope *scope);
