/* Views that look like copies or tools, but are the only way to content, and so are pages. */
#pragma once

#include "crawl/classify/evidence.h"

/* A new array of those among `views`. All three arrays hold URL numbers. */
GArray *sg_find_gateways(SgEvidence *evidence, const GArray *roots, const GArray *views);
