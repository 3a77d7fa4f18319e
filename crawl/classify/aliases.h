/* Routes of an application that show the same page. */
#pragma once

#include "crawl/classify/evidence.h"

typedef struct SgAliases SgAliases;

/* Borrows `evidence`. */
SgAliases *sg_aliases_new(SgEvidence *evidence);
void sg_aliases_free(SgAliases *aliases);

/* Whether an application's router chooses what the page shows: it has a route in its fragment, or
 * scripts add its main text. */
bool sg_is_routed_page(const SgUrlRecord *record);

/* The page with the same title and text that this was asked about first; or SG_NONE, which is also
 * the answer if it has been asked about `url` before. */
uint32_t sg_aliases_original(SgAliases *aliases, uint32_t url);
