/* Template links: those that a site's menus, breadcrumbs, footers and previous/next buttons repeat
 * from page to page. They are recognised as follows.
 *
 * - Menus and footers: two links with the same targets and words follow each other on three in four
 *   of the pages that have either. At least five pages share the pair, and these make a fifth of
 *   the site or are neighbours in the order of URLs. On a smaller site, all but two pages share it.
 *   Inside `nav`, `header`, `footer` or `aside` any five pages will do, and inside a `nav` two.
 * - Side menus: such a pair on three pages or more, which are linked both ways with its targets.
 * - Breadcrumbs: after a template link to the start page or to a folder above, each link to a
 *   further folder above, or to a parent that links back.
 * - Buttons such as "Up" and "Next": the same words in the same order on many pages, which lead to
 *   pages that link back.
 * - Previous and next links that show titles: series.h. Pagers: listings.h. */
#pragma once

#include "metrics/roles/roles.h"

/* A new array with a flag for each link of `site`, whose URLs and links must be loaded. */
bool *sg_template_links(const SgSite *site, const SgRoles *roles);
