/* Turns the nodes and edges of a draft into a site. */
#pragma once

#include "graph/readers/draft.h"

/* Gives the nodes read so far their URLs. Later files have ids of their own, and share the nodes
 * that have the same name. */
void sg_draft_end_file(SgDraft *draft);

/* Every page is a node, unless its file calls it an orphan. The site is called `name`. */
SgSite *sg_draft_finish(SgDraft *draft, const char *name, GError **error);
