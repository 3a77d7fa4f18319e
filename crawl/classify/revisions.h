/* A repository browser shows each of its pages at each commit and on each branch. Those views have
 * text of their own and are seldom noindex, but their links carry the revision along. */
#pragma once

#include "crawl/classify/evidence.h"

/* Whether a fetched URL shows a part of the site as it is at some revision. */
bool sg_is_view_of_revision(SgEvidence *evidence, uint32_t url);

/* What the links to one kind of such views share, whatever the file and the revision, as a new
 * string: "diff?id". For a link with SG_SIGN_REVISION. */
char *sg_revision_shape(const SgUrlPath *url, const SgUrlPath *page);
