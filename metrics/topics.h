/* Sections for pages with flat URLs: their communities, each named after its main page. */
#pragma once

#include "graph/view.h"

/* Sets `sections` for those of the `chosen` rows that fall into a clear community, to names that
 * are kept in `names`. Both arrays are by row of `view`. */
bool sg_name_topics(const SgSite *site, const SgView *view, const bool *chosen, GStringChunk *names,
                    const char **sections, GError **error);
