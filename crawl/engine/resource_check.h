/* Asks for each resource of the site once, when its pages are done. */
#pragma once

#include "crawl/engine/crawler.h"

/* Sets crawler->resources, unless the crawl is to leave them out. */
void sg_resource_check_begin(SgCrawler *crawler);
void sg_resource_check_free(SgResourceCheck *check);

/* Each of these does nothing, successfully, if `check` is NULL. */

/* Call it after the classifier has seen `url`: what only copies and tools use is not requested. */
void sg_resource_check_add_page(SgResourceCheck *check, uint32_t url, const SgPage *page);
void sg_resource_check_add(SgResourceCheck *check, const SgWantedResource *wanted);

/* Takes over a reduced answer from the journal, which spares its request. */
void sg_resource_check_replay(SgResourceCheck *check, SgResponse *response);

/* Asks for all that were added, and for what those refer to. Fails if the disk does. */
bool sg_resource_check_run(SgResourceCheck *check, GError **error);
