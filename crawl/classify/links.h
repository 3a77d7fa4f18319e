/* Enters links into the evidence, and their targets into the sampler's groups. */
#pragma once

#include "crawl/classify/evidence.h"

/* For a link on a page. With `starts_at_once`, see SgGroupKey. */
void sg_note_link(SgEvidence *evidence, const SgLink *link, bool starts_at_once);

/* For a link on a copy or a tool. Returns whether it may lead to content that no page links to. */
bool sg_note_link_of_view(SgEvidence *evidence, const SgLink *link);
