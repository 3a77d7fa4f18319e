/* What a crawl tells its caller, and how the caller stops it. */
#pragma once

#include "crawl/response.h"
#include "graph/site.h"

#include <stdatomic.h>

typedef struct {
    double seconds;      /* 0 while too little is known. */
    bool is_lower_bound; /* New URLs still turn up nearly as fast as others are fetched. */
} SgTimeEstimate;

typedef struct {
    uint32_t pages;
    uint32_t queued;
    uint32_t errors;
    double rate; /* Pages a second. */
    SgTimeEstimate time_left;
    const char *url; /* The latest, or what else the crawl is waiting for. */
} SgCrawlProgress;

/* Any member may be NULL. Calls come on the thread that crawls. */
typedef struct {
    void (*progress)(void *data, const SgCrawlProgress *progress);
    void (*notice)(void *data, const char *message);
    /* Once for each URL met, when its outcome is known. `milliseconds` is -1 if it was not fetched.
     */
    void (*url)(void *data, const SgUrlRecord *record, int64_t milliseconds);
    /* For each page that is fetched, with its compressed source and its links. */
    void (*page)(void *data, const SgUrlRecord *record, const SgResponse *response);
    void *data;
    const atomic_bool *stop; /* Set it to interrupt the crawl. */
} SgCrawlObserver;

typedef enum {
    SG_CRAWL_FINISHED, /* Perhaps cut short by a limit, a trap or errors: see SgSiteInfo. */
    SG_CRAWL_INTERRUPTED,
    SG_CRAWL_LOST_SITE,
} SgCrawlEnd;
