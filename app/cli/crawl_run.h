/* A crawl as the command line runs it: with a progress line and Ctrl-C. */
#pragma once

#include "api/collect/crawl_job.h"
#include "app/cli/command.h"

/* For SgCommand.list_files: the store, and the files that a crawl keeps beside it. */
void sg_crawl_list_files(const char *store, char **sources, SgFileUses *uses);

/* As sg_crawl_job_run. */
SgSite *sg_crawl_run(const SgCrawlJob *job, char **sources, const char *store, GError **error);

/* The same, and then writes `store`. */
SgSite *sg_crawl_run_and_save(const SgCrawlJob *job, char **sources, const char *store,
                              GError **error);
