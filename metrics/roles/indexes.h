/* Listings that can be recognised only by their text: tables of contents, and the front pages of
 * folders. They are found separately from the other roles, since that needs every page's text. */
#pragma once

#include "metrics/content/content.h"
#include "metrics/roles/roles.h"

/* For each page, whether it is such an index, in a new array. `is_template` is by link. */
bool *sg_find_indexes(const SgSite *site, const SgRoles *roles, const SgContent *content,
                      const bool *is_template);
