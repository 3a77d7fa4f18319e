/* A crawl as the command line and the library run it: with an earlier store to reuse, a log, and a
 * program that gets each page. */
#pragma once

#include "api/collect/crawl_options.h"
#include "crawl/crawl.h"

typedef struct {
    SgCrawlOptions options; /* First, so that the groups of crawl_options.h fit this struct too. */
    char *previous;
    char *log;
    char **on_page;
} SgCrawlJob;

/* `previous`, `log` and `on-page`. */
extern const SgOptionGroup sg_crawl_job_group;

/* The SgOptionBindings of an SgCrawlJob at `offset`. */
#define SG_CRAWL_GROUPS(offset)                                                                    \
    {&sg_crawl_group, offset}, {&sg_resume_group, offset}, {&sg_crawl_job_group, offset}, {        \
        &sg_access_group, offset                                                                   \
    }

/* As sg_crawl_for_store. It calls the observer's `progress` and `notice`, which must be set. */
SgSite *sg_crawl_job_run(const SgCrawlJob *job, char **sources, const char *store,
                         const SgCrawlObserver *observer, GError **error);
