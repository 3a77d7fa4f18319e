/* Joins the shards of a parallel crawl, or any stores, into one site. */
#pragma once

#include "graph/site.h"

typedef struct {
    uint32_t downloads; /* Of pages, by all workers. */
    uint32_t pages;     /* Distinct ones. */
    uint32_t exchanged; /* URLs that workers handed over. */
    uint32_t seen;      /* Internal URLs that the crawl meant to fetch. */
    uint32_t fetched;   /* Those that some worker did. */
} SgMergeCounts;

typedef struct {
    char **include; /* The result is what a crawl with these patterns would have given. */
    char **exclude;
    unsigned threads;
} SgMergeOptions;

/* `paths` are NULL-ended. The responses are gathered in `scratch_fd`, an empty file that the site
 * takes over. Fails on shards of different jobs. */
SgSite *sg_merge(char **paths, int scratch_fd, const SgMergeOptions *options, SgMergeCounts *counts,
                 GError **error);
