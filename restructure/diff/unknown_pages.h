/* Marks the pages of a version that the other version's crawl can say nothing about. That crawl
 * met the page's URL, or that of a page leading to it, but did not fetch it; or never met it, and
 * is incomplete or has a filter that leaves it out; or had no folder or sitemap to find an orphan
 * in. */
#pragma once

#include "restructure/diff/version.h"

/* Pages whose URLs the other crawl found but did not fetch, and the pages that only those lead
 * to. */
void sg_mark_unfetched_pages(SgVersion *version, const SgVersion *other);

/* Once all pairs are made: the unpaired pages that the other crawl may simply have missed. */
void sg_mark_possibly_missed_pages(SgVersion *version, const SgVersion *other);
