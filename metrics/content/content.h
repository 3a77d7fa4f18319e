/* Word counts, hashes and sketches of the pages' text, from one scan of their stored sources. */
#pragma once

#include "graph/site.h"
#include "metrics/content/content_cache.h"
#include "metrics/content/content_sketch.h"
#include "metrics/facts/facts.h"
#include "metrics/roles/roles.h"
#include "page/prose.h"

/* A page's own text is its text without the template: what stands in `nav`, `header`, `footer` and
 * `aside`, and what the pages around it repeat. All is zero for a page that was not read. */
typedef struct {
    bool is_read; /* It was asked for, and has a stored source. */
    uint32_t words;
    uint32_t own_words;
    uint64_t text_hash; /* Markup and indentation do not enter into the hashes. */
    uint64_t own_hash;
    SgSketch sketch; /* Of its own text. */
    SgIdSet *ids;    /* Empty unless it was scanned `with_ids`. */
} SgPageContent;

typedef struct {
    uint32_t page_count;  /* sg_site_page_count */
    SgPageContent *pages; /* By URL number. */
    SgFacts *facts;       /* NULL unless it was scanned `with_ids`. */
} SgContent;

/* Gets a page's prose, with its template blocks marked. `worker` is as for sg_parallel_for. */
typedef void SgProseVisitor(uint32_t page, const SgProse *prose, unsigned worker, void *data);

/* All zero is the default. */
typedef struct {
    const bool *only; /* For each page, whether to read it. NULL for all. */
    bool with_ids;    /* And with the facts, from the same parse. Load the site's links first. */
    SgContentCache *cache; /* Or NULL. A scan `with_ids` takes the pages out of it. */
    /* Or NULL. A result of sg_facts_new that the scan takes over: it then reads no links. */
    SgFacts *facts;
    const SgRoles *roles; /* Or NULL. Keeps the excerpts on listings from counting as template. */
    unsigned threads;
    /* Or NULL. With it, all figures are of the prose alone, and no ids are kept. */
    SgProseVisitor *visit;
    void *data;
} SgContentOptions;

/* Fails only on a damaged store. */
SgContent *sg_content_scan(SgSite *site, const SgContentOptions *options, GError **error);
void sg_content_free(SgContent *content);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgContent, sg_content_free)

/* From 0 to 1: an estimate of the share of three-word phrases that the own texts have in common.
 * It is 1 only for equal own texts, and 0 if either is empty. */
double sg_content_similarity(const SgPageContent *a, const SgPageContent *b);

typedef struct {
    uint32_t a;
    uint32_t b;
    double similarity;
} SgSimilarPair;

/* A new array of SgSimilarPair, the most similar first: for each page of `a`, the few most similar
 * pages of `b` that reach `min_similarity`. If `b` is `a`, these are among the earlier pages, so
 * that a group of similar pages is connected by far fewer than all its pairs. The time is linear in
 * the number of pages. Pairs under 0.6 may be missed. */
GArray *sg_content_similar_pairs(const SgContent *a, const SgContent *b, double min_similarity);

/* The same within one site, and among the pages that are true in `only`. */
GArray *sg_content_similar_pairs_among(const SgContent *content, const bool *only,
                                       double min_similarity);
