/* What a crawl learns besides pages and links: how the site's images, styles, scripts, fonts and
 * media answer, and the language versions that its sitemaps name. Which page uses which resource is
 * read from the stored sources: see metrics/facts/facts.h. */
#pragma once

#include "graph/site.h"

/* Texts are empty where there is nothing to say. URLs are those of sg_references_resolve. */
typedef struct {
    const char *url;
    const char *reason; /* Why it is broken, blocked or skipped. */
    const char *content_type;
    const char *redirect;
    const char *imports;  /* The URLs of a style sheet's @import, with spaces between them... */
    const char *uses;     /* ...and those of its url(). */
    uint64_t size;        /* In bytes; 0 if the server did not say. */
    uint16_t status;      /* 0 without an answer. */
    uint8_t kind;         /* SgUrlKind. One that works is SG_URL_FILE. */
    uint8_t is_uncertain; /* It is broken by a fault that may pass. */
} SgResource;

/* One `xhtml:link` of a sitemap. */
typedef struct {
    const char *page;
    const char *language;
    const char *target;
} SgSitemapAlternate;

/* A skipped resource of which nothing is known. */
SgResource sg_blank_resource(const char *url);

/* What a URL of a site says of itself as a resource. `urls` are the records that it is among. */
SgResource sg_resource_of_url(const SgUrlRecord *urls, uint32_t url);

/* Each sorts an array, and drops repeats. Of a resource it keeps the most telling record. */
void sg_resources_sort(GArray *resources);
void sg_sitemap_alternates_sort(GArray *alternates);

/* The resource at `url`, after any redirects. NULL if that is unknown, and the last redirect if
 * they never end. The site's URLs must be loaded. */
const SgResource *sg_site_resource(const SgSite *site, const char *url);
