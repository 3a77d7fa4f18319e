/* A crawl as the command line runs it: with a progress line, a log, and Ctrl-C. */
#pragma once

#include "api/collect/crawl_options.h"
#include "app/cli/command.h"
#include "crawl/crawl.h"

typedef struct {
    SgCrawlOptions options;
    char *previous;
    char *log;
    char **on_page;
} SgCrawlSettings;

extern const SgOptionGroup sg_crawl_run_group;

/* The entries of SgCommand.groups for an SgCrawlSettings at `offset`. */
#define SG_CRAWL_GROUPS(offset)                                                                    \
    {&sg_crawl_group, offset}, {&sg_resume_group, offset}, {&sg_crawl_run_group, offset}, {        \
        &sg_access_group, offset                                                                   \
    }

/* For SgCommand.list_files: the store, and the files that a crawl keeps beside it. */
void sg_crawl_list_files(const char *store, char **sources, SgFileUses *uses);

/* As sg_crawl_for_store. */
SgSite *sg_crawl_run(const SgCrawlSettings *settings, char **sources, const char *store,
                     GError **error);
