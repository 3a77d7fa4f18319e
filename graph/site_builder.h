/* Gathers URLs and links in any order, and numbers them in the one order that a site has. */
#pragma once

#include "graph/resources.h"

enum { SG_URL_DISCARDED = SG_URL_KIND_COUNT }; /* A kind that only a builder knows. */

typedef struct {
    GArray *urls;    /* Of SgUrlRecord, by number. */
    GArray *links;   /* Of SgLink. Those of one source stand together, unless all pages are kept. */
    GArray *weights; /* Of uint32_t, for each link. NULL if each weighs 1. */
    GArray *resources; /* These two are as in SgSite, but in any order. */
    GArray *sitemap_alternates;

    GPtrArray *texts;
    GHashTable *url_numbers;
    GHashTable *text_numbers;
    GStringChunk *strings;
} SgSiteBuilder;

SgSiteBuilder *sg_site_builder_new(void);
void sg_site_builder_free(SgSiteBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgSiteBuilder, sg_site_builder_free)

/* The number of `url`, or SG_NONE. */
uint32_t sg_site_builder_find(const SgSiteBuilder *builder, const char *url);

/* A skipped URL of which nothing is known. */
SgUrlRecord sg_blank_url_record(const char *url);

/* The number of `url`. A new one gets the next number, and starts as a skipped URL. */
uint32_t sg_site_builder_url(SgSiteBuilder *builder, const char *url);

/* Valid until the next URL is added. */
static inline SgUrlRecord *sg_site_builder_record(const SgSiteBuilder *builder, uint32_t url) {
    return &g_array_index(builder->urls, SgUrlRecord, url);
}

/* Makes the record of `url` what it was when new. */
void sg_site_builder_forget(SgSiteBuilder *builder, uint32_t url);

/* Leaves a URL out of the site. No link and no other record may name it. */
static inline void sg_site_builder_discard(SgSiteBuilder *builder, uint32_t url) {
    sg_site_builder_record(builder, url)->kind = SG_URL_DISCARDED;
}

/* Hands the records over, and numbers URLs from 0 again. All texts stay valid. The caller gives the
 * links their new numbers. */
GArray *sg_site_builder_take_urls(SgSiteBuilder *builder);

/* The number of an anchor text or fragment, for an SgLink. */
uint32_t sg_site_builder_text(SgSiteBuilder *builder, const char *text);

/* A copy of `text`, made valid UTF-8, that lives as long as the site. Equal texts share one. */
const char *sg_site_builder_keep(SgSiteBuilder *builder, const char *text);

/* The same for the texts of a record from another site, but for its `url`. */
void sg_site_builder_keep_texts(SgSiteBuilder *builder, SgUrlRecord *record);

/* Appends a link, for the caller to fill in, that stands for `weight` equal ones. If the weights
 * prove too great to be counts of links, the site has each link once, and its graph the weights. */
SgLink *sg_site_builder_add_link(SgSiteBuilder *builder, uint32_t weight);

/* Notes that the site's resources are asked for, even if it has none. */
void sg_site_builder_expect_resources(SgSiteBuilder *builder);

/* Both copy the texts, and take the made-up origin of a folder off the URLs. */
void sg_site_builder_add_resource(SgSiteBuilder *builder, const SgResource *resource);
void sg_site_builder_add_alternate(SgSiteBuilder *builder, const SgSitemapAlternate *alternate);

/* The nodes are the pages that links lead to from `roots`, or all pages if `keep_all`. The first
 * root that is or redirects to a page is the start. Takes the builder's contents; the caller fills
 * in the site's name, time, settings, completeness and responses. */
SgSite *sg_site_builder_finish(SgSiteBuilder *builder, const uint32_t *roots, size_t root_count,
                               bool keep_all);
