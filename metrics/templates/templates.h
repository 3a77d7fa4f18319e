/* Template links: those that a site's menus, breadcrumbs, footers and previous/next buttons repeat
 * from page to page. docs/structure.md gives the rules. */
#pragma once

#include "metrics/roles/roles.h"

/* A new array with a flag for each link of `site`, whose URLs and links must be loaded. */
bool *sg_template_links(const SgSite *site, const SgRoles *roles);
