/* Lets other work share a crawl's parse of each page. */
#pragma once

#include "page/html/html.h"

typedef struct {
    const char *url;
    /* As they will be stored, unless the page is rendered or fetched again. */
    const GString *headers;
    const GString *compressed_source;
    bool expects_empty_links; /* A guess: the page before it had a link without text. */
} SgIncomingPage;

typedef struct {
    /* Runs on several threads at once, as an SgHtmlJob. It need not parse every page. */
    void (*read)(const SgIncomingPage *page, SgHtmlParser *parser, const SgHtmlSource *source,
                 void *data);
    void *data;
} SgPageListener;
