/* The captures of an import. A site's origin (with or without www., http or https) and the best
 * capture of each URL are known only at the end, so each is first recorded under its own URL. */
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

/* Leaves in `builder` the best of the `captures` of each URL, with its links, and rewrites all URLs
 * to their sites' origins. */
SgCaptureGaps sg_captures_choose(const GArray *captures, SgOrigins *origins,
                                 SgSiteBuilder *builder);
