/* Saves the requests for URLs that resemble known copies or tools.
 *
 * Suspect links fall into groups, by the shape of their URL and by their text. The URLs of a group
 * wait until nothing else is left to crawl. Then a few are fetched, chosen by their hashes, so that
 * timing does not decide. If one of them is a page, all URLs of that shape are fetched. A URL is
 * left out only if each link to it belongs to a group whose samples are all copies or tools. */
#pragma once

#include "graph/site_builder.h"

typedef struct SgSampler SgSampler;

/* Borrows `builder`. */
SgSampler *sg_sampler_new(const SgSiteBuilder *builder);
void sg_sampler_free(SgSampler *sampler);

typedef struct {
    const char *shape;
    const char *label; /* The link's text, without what changes from page to page. */
    /* Whether the group's URLs are fetched as they come, until some have proved suspect. */
    bool starts_at_once;
} SgGroupKey;

void sg_sampler_add(SgSampler *sampler, uint32_t url, const SgGroupKey *key);

bool sg_sampler_shape_has_pages(const SgSampler *sampler, const char *shape);

/* Whether a URL that is due to be fetched has to wait instead. */
bool sg_sampler_holds(SgSampler *sampler, uint32_t url);

typedef enum {
    SG_SAMPLE_UNFETCHED,
    SG_SAMPLE_SUSPECT, /* Fetched, and yet to be judged. */
    SG_SAMPLE_TOOL,
    SG_SAMPLE_COPY,  /* Of the page that links to it. */
    SG_SAMPLE_OTHER, /* A page, or anything else that says nothing about its group. */
} SgSample;

/* Appends the URLs that need wait no longer to `released`, an array of uint32_t. */
void sg_sampler_note(SgSampler *sampler, uint32_t url, SgSample result, GArray *released);

/* Likewise appends the samples that the groups still need. */
void sg_sampler_choose(SgSampler *sampler, GArray *released);

bool sg_sampler_has_chosen(const SgSampler *sampler, uint32_t url);

/* What an unfetched URL is taken for: SG_SAMPLE_TOOL, SG_SAMPLE_COPY or SG_SAMPLE_UNFETCHED. */
SgSample sg_sampler_infer(const SgSampler *sampler, uint32_t url);
