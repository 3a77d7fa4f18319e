/* Sitemaps (sitemaps.org): XML lists of pages or of further sitemaps, feeds, and plain lists. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The protocol's limit, after decompression. */
enum { SG_LARGEST_SITEMAP = 50 << 20 };

/* A version of a page in some language, as written. */
typedef struct {
    unsigned page; /* An index of SgSitemap.pages. */
    char *language;
    char *href;
} SgListedAlternate;

typedef struct {
    GPtrArray *pages; /* URLs as written. */
    GPtrArray *sitemaps;
    GArray *alternates; /* Of SgListedAlternate. */
    bool is_cut_off;    /* Its XML ends before its list does. */
} SgSitemap;

/* Takes what it can from a malformed file, and nothing from one that is no sitemap. */
SgSitemap *sg_sitemap_parse(const char *bytes, size_t length);
void sg_sitemap_free(SgSitemap *sitemap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgSitemap, sg_sitemap_free)
