/* What each page is for. docs/structure.md gives the rules. */
#pragma once

#include "metrics/roles/page_role.h"

/* Uses URLs, titles, links and structured data, but reads no text. So an index that only its many
 * links reveal counts as content here: see metrics/roles/indexes.h. Loads the site's URLs and
 * links, and fails only on a damaged store. */
SgRoles *sg_roles_new(SgSite *site, unsigned threads, GError **error);
void sg_roles_free(SgRoles *roles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgRoles, sg_roles_free)

/* Whether more than half of all nodes link to `page`, as they do to a menu item. */
bool sg_is_linked_everywhere(const SgGraph *graph, uint32_t page);
