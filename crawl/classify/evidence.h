/* What a crawl has learnt that bears on whether a URL is a page: the links to it, the pages of its
 * family, and the text of any page, read back from the journal when it is needed. */
#pragma once

#include "crawl/classify/sampler.h"
#include "crawl/classify/signs.h"
#include "page/digest.h"

typedef enum {
    SG_VERDICT_NONE,
    SG_VERDICT_PENDING,
    SG_VERDICT_PAGE,
    SG_VERDICT_COPY,
    SG_VERDICT_SORTED_COPY, /* The same list in another order, which may show other entries. */
    SG_VERDICT_LIKELY_TOOL,
    SG_VERDICT_SURE_TOOL,
    SG_VERDICT_TOOL_NAMESPACE, /* It lies in a namespace of tools, such as "Special:". */
    SG_VERDICT_OTHER,          /* No HTML page. */
} SgVerdict;

typedef struct {
    uint32_t first_link; /* Its own, among the builder's; or SG_NONE. */
    /* From the closest suspect link to it. All count for nothing once it has a plain link. */
    uint32_t view_of;  /* The page that has that link, or SG_NONE. */
    uint32_t pattern;  /* A hash of its shape and its text. */
    uint8_t relation;  /* SgUrlRelation */
    uint8_t signs;     /* SgSign */
    uint8_t suspicion; /* SgSuspicion */
    uint8_t verdict;   /* SgVerdict */
    bool has_plain_link : 1;
    bool is_action : 1;
    bool is_found_by_tool : 1;   /* No page links to it, but a tool or a copy does. */
    bool has_followed_links : 1; /* Not all of its own are nofollow. */
    bool has_asked_for_canonical : 1;
} SgUrlFacts;

/* See sg_url_family. */
typedef struct {
    bool has_page;
    bool has_indexable_page;
    bool has_tool;
    unsigned tools_sought; /* Of those that only other tools link to. */
} SgFamily;

typedef struct {
    SgSiteBuilder *builder;
    SgSampler *sampler;
    uint32_t pages; /* Those that are settled as such, and how many of them... */
    uint32_t noindex_pages;
    uint32_t login_pages;

    GArray *facts;
    uint32_t indexed_links;
    GHashTable *families;
    GHashTable *pattern_sources; /* By pattern: the last page that has it, and how many do. */
    GHashTable *pattern_peers;   /* By pattern: two of the suspects that it leads to. */
    SgSite responses;            /* Only to read from its file. */
    struct SgResponseReader *reader;
    SgHtmlParser *parser;
    GHashTable *digests; /* By URL number. */
} SgEvidence;

/* Borrows `builder`, and the file that its records' responses lie in. */
SgEvidence *sg_evidence_new(SgSiteBuilder *builder, int responses_fd);
void sg_evidence_free(SgEvidence *evidence);

static inline SgUrlRecord *sg_evidence_record(const SgEvidence *evidence, uint32_t url) {
    return sg_site_builder_record(evidence->builder, url);
}

/* Valid until the builder gets another URL. */
SgUrlFacts *sg_evidence_facts(SgEvidence *evidence, uint32_t url);

void sg_evidence_path(const SgEvidence *evidence, uint32_t url, SgUrlPath *path);

/* The links on a page run from the result up to `*end`. */
const SgLink *sg_evidence_links(SgEvidence *evidence, uint32_t page, const SgLink **end);

/* The page that a link to `url` counts for, or SG_NONE. */
uint32_t sg_evidence_page(const SgEvidence *evidence, uint32_t url);

/* Counts a page among those that have a link of this pattern. Returns whether several do. */
bool sg_evidence_add_pattern(SgEvidence *evidence, uint32_t pattern, uint32_t page);
bool sg_evidence_recurs(const SgEvidence *evidence, uint32_t pattern);

/* Suspects whose links have the same pattern are peers. The second gives SG_NONE for no peer. */
void sg_evidence_add_peer(SgEvidence *evidence, uint32_t url);
uint32_t sg_evidence_peer(SgEvidence *evidence, uint32_t url);

SgFamily *sg_evidence_family(SgEvidence *evidence, const char *name);

/* Whether a URL has noindex, or a log-in form, on a site where that sets it apart. A staging site
 * is all noindex, and some sites show the form on every page. */
bool sg_evidence_is_noindex(const SgEvidence *evidence, uint32_t url);
bool sg_evidence_has_login_form(const SgEvidence *evidence, uint32_t url);

/* That of an empty page if the source cannot be read. Valid until sg_evidence_trim. */
const SgDigest *sg_evidence_digest(SgEvidence *evidence, uint32_t url);
void sg_evidence_trim(SgEvidence *evidence);

/* A new set of the phrases that the pages around `page` share, and so belong to the template.
 * `other` is not taken for one of those pages. */
SgHashSet *sg_evidence_template(SgEvidence *evidence, uint32_t page, uint32_t other);
