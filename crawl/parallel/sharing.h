/* A worker's side of a parallel crawl: it hands URLs to their owners, and takes in its own. */
#pragma once

#include "crawl/engine/crawler.h"

typedef struct SgSharing SgSharing;

/* Adds the job and this worker's place in it to the settings of a crawler that has its starts. */
void sg_sharing_add_settings(SgCrawler *crawler);

/* Joins the job, and extends a crawler that has its journal. */
SgSharing *sg_sharing_join(SgCrawler *crawler, GError **error);
void sg_sharing_free(SgSharing *sharing);

/* With nothing left to do, waits until URLs come (true) or the job ends (false). */
bool sg_sharing_wait(SgSharing *sharing);

/* Ends the job for all workers. */
void sg_sharing_abort(SgSharing *sharing, const char *message);
