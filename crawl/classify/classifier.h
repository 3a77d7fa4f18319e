/* Tells a site's pages from copies, tools and soft 404s, and asks for the URLs it needs to do so.
 *
 * A response with no sign of being one of those is a page at once. The others are judged when the
 * crawl has run out of URLs, so that the result does not depend on the crawl's order; until then
 * their links are not followed. docs/classification.md gives the rules. */
#pragma once

#include "crawl/classify/soft404.h"
#include "crawl/classify/step.h"

typedef enum {
    SG_SAMPLE_NEVER,  /* Every URL is fetched: it costs nothing, or has been already. */
    SG_SAMPLE_LAST,   /* Suspect URLs wait for all others. */
    SG_SAMPLE_AT_ONCE /* For a crawl that may stop early: they wait only after suspect samples. */
} SgSampling;

typedef struct {
    SgSiteBuilder *builder;
    int responses_fd;
    const GArray *roots; /* Of uint32_t. It may grow. */
    SgSampling sampling;
    bool is_shard; /* The builder has only a part of the site. */
    SgProbe probe; /* NULL turns the probes for soft 404s off. */
    void *probe_data;
} SgClassifierOptions;

typedef struct SgClassifier SgClassifier;

/* Borrows what `options` points to. */
SgClassifier *sg_classifier_new(const SgClassifierOptions *options);
void sg_classifier_free(SgClassifier *classifier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgClassifier, sg_classifier_free)

/* For each internal link of a page. */
void sg_classifier_add_link(SgClassifier *classifier, const SgLink *link);

/* For a URL that a sitemap, the user or a redirect names; `source` is that redirect, or SG_NONE. */
void sg_classifier_add_name(SgClassifier *classifier, uint32_t url, uint32_t source);

/* For the target of an action link that is to be requested. */
void sg_classifier_add_action(SgClassifier *classifier, uint32_t url);

/* Whether a URL is not to be fetched for now. */
bool sg_classifier_holds(SgClassifier *classifier, uint32_t url);

/* For a URL whose record has just been filled, or that was asked for and cannot be fetched. */
void sg_classifier_add_response(SgClassifier *classifier, uint32_t url, bool is_start);

bool sg_classifier_is_sample(SgClassifier *classifier, uint32_t url);
bool sg_classifier_is_pending(SgClassifier *classifier, uint32_t url);

/* How many of the URLs that answered with HTML are no pages. */
uint32_t sg_classifier_left_out(const SgClassifier *classifier);

/* The next thing for the crawl to do, if any. */
bool sg_classifier_next_step(SgClassifier *classifier, SgStep *step);

/* For a crawl that has nothing left to fetch. Returns false if there is no new step. With
 * `is_stopping`, it only judges what is pending. */
bool sg_classifier_advance(SgClassifier *classifier, bool is_stopping);

/* Gives the URLs that sampling left unfetched the kind of their samples. */
void sg_classifier_conclude(SgClassifier *classifier);
