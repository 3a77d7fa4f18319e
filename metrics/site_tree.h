/* The site as a tree: each page has one parent, by its section and its address.
 * docs/structure.md gives the rules. */
#pragma once

#include "graph/view.h"
#include "metrics/roles/page_role.h"

/* The row of the parent of each row of `view`, in a new array. The root is the start page, and has
 * SG_NONE; so have the top pages of each section if there is no start page. Every other parent is
 * the root or lies in the section of its child, so a section is one or more whole branches.
 * No orphan is a parent.
 *
 * `sections` is by row, and equal names have the same pointer. The site's URLs must be loaded.
 * It takes time in proportion to the edges plus the length of all URLs. */
uint32_t *sg_site_tree(const SgView *view, const SgRoles *roles, const char *const *sections);
