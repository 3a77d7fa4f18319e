/* What each page is for. docs/structure.md gives the rules. */
#pragma once

#include "metrics/roles/page_role.h"

/* Goes by addresses, titles, links and declarations, but reads no text. So an index that shows
 * itself only by its many links counts as content here: see metrics/roles/indexes.h. Loads the
 * site's URLs and links, and fails only on a damaged store. */
SgRoles *sg_roles_new(SgSite *site, unsigned threads, GError **error);
void sg_roles_free(SgRoles *roles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgRoles, sg_roles_free)

/* Whether menus lead to a node, as far as the graph alone can tell. */
bool sg_is_linked_everywhere(const SgGraph *graph, uint32_t page);
