/* The captures of an import. Which twin spells a site, and which capture of a URL counts, is known
 * only at the end; so each is recorded under its own URL as it comes, and the choice is made later.
 */
#pragma once

#include "graph/readers/origins.h"
#include "graph/site_builder.h"

typedef struct {
    SgUrlRecord record; /* Its numbers are those of the builder before the choice. */
    uint32_t url;
    uint32_t first_link;
    uint32_t link_count;
    int64_t time;
    const char *id; /* Either may be NULL. */
    const char *partner_id;
    bool is_submission; /* It answers a request other than GET. */
    bool is_truncated;
} SgCapture;

/* Counts of internal URLs. */
typedef struct {
    uint32_t missing;            /* Linked to, but not captured. */
    uint32_t truncated;          /* Captured only in part. */
    const char *first_truncated; /* The builder owns it. */
} SgCaptureGaps;

/* Leaves in `builder` the best of the `captures` of each URL, with its links, and all URLs folded
 * onto their sites. */
SgCaptureGaps sg_captures_choose(const GArray *captures, SgOrigins *origins,
                                 SgSiteBuilder *builder);
