/* Marks the pages of a version that the other version's crawl can say nothing about. */
#pragma once

#include "restructure/diff/version.h"

/* Pages whose URLs the other crawl met but left alone, and the pages behind those. */
void sg_mark_hidden_pages(SgVersion *version, const SgVersion *other);

/* Once all pairs are made: the single pages that the other crawl may simply have missed. */
void sg_mark_missable_pages(SgVersion *version, const SgVersion *other);
