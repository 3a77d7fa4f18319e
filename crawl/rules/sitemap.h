/* Sitemaps (sitemaps.org): XML lists of pages or of further sitemaps, feeds, and plain lists. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The protocol's limit, after decompression. */
enum { SG_LARGEST_SITEMAP = 50 << 20 };

typedef struct {
    GPtrArray *pages; /* URLs as written. */
    GPtrArray *sitemaps;
    bool is_cut_off; /* Its XML ends before its list does. */
} SgSitemap;

/* Takes what it can from a malformed file, and nothing from one that is no sitemap. */
SgSitemap *sg_sitemap_parse(const char *bytes, size_t length);
void sg_sitemap_free(SgSitemap *sitemap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgSitemap, sg_sitemap_free)
