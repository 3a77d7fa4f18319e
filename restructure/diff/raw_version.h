/* A crawl with --raw, or one by the first release, takes copies, tools and soft 404s for pages. To
 * compare it with a crawl that does not, they must first be taken out. */
#pragma once

#include "restructure/diff/version.h"

/* Makes each copy in `raw` stand for its original, has the tools and soft 404s ignored, and
 * rebuilds its graph without them. Fails only on a damaged store. */
bool sg_classify_like(SgVersion *raw, const SgVersion *classified, unsigned threads,
                      GError **error);
