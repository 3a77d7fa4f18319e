/* Marks the pages of a version that the other version's crawl can say nothing about. */
#pragma once

#include "restructure/diff/version.h"

/* Pages whose URLs the other crawl found but did not fetch, and the pages that only those lead
 * to. */
void sg_mark_unfetched_pages(SgVersion *version, const SgVersion *other);

/* Once all pairs are made: the unpaired pages that the other crawl may simply have missed. */
void sg_mark_possibly_missed_pages(SgVersion *version, const SgVersion *other);
