/* The feeds that a page announces with <link rel="alternate">. */
#pragma once

#include "crawl/response.h"

/* Notes them in the headers, so that they are known of an unchanged page too. Feeds of comments
 * are left out. */
void sg_note_announced_feeds(SgResponse *response, SgHtmlParser *parser,
                             const SgHtmlSource *source);

/* A new list of their URLs. */
GStrv sg_announced_feeds(const SgResponse *response);
