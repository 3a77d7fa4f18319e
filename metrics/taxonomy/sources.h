/* The sources of a taxonomy. Each assigns terms to pages, and may assign several to one. */
#pragma once

#include "metrics/taxonomy/taxonomy_input.h"

typedef struct {
    uint32_t row;
    const char *term; /* Kept in the input's `names`, so that equal terms are one pointer. */
    uint32_t hub;     /* The URL of the term's own page, or SG_NONE. */
} SgTermAssignment;

/* Each of these returns a new array of SgTermAssignment. */

/* term_links.c: the links from a page to its categories or its tags. */
GArray *sg_terms_from_links(const SgTaxonomyInput *input, SgListingKind kind);

/* term_links.c: the links from a page to a hub page, whose title is the anchor text and which links
 * back, as in a breadcrumb trail. */
GArray *sg_terms_from_hubs(const SgTaxonomyInput *input);

/* menus.c: the submenus of the start page. NULL on a damaged store. */
GArray *sg_terms_from_menu(const SgTaxonomyInput *input, GError **error);
