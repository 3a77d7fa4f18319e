/* RSS 0.9 to 2.0, and Atom. */
#pragma once

#include "page/documents/format.h"
#include "page/html/html.h"

/* Texts are never NULL. Addresses are as written, but resolved against any `xml:base`. */
typedef struct {
    char *url;
    char *title;     /* HTML. */
    char *summary;   /* HTML: its content, or else its description. */
    char *enclosure; /* The address of an attached document. */
} SgFeedEntry;

typedef struct {
    char *title;
    char *language;
    GArray *entries; /* Of SgFeedEntry. */
} SgFeed;

/* NULL if it is no feed. Of a damaged one it gives the entries that can be read, if any. */
SgFeed *sg_feed_parse(const SgServedFile *file);
void sg_feed_free(SgFeed *feed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgFeed, sg_feed_free)

/* A new page of the entries of the feed at `url`, each with its link, text and further links. */
GString *sg_feed_as_page(const SgFeed *feed, const char *url, SgHtmlParser *parser);
