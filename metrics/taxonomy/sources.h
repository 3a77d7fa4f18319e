/* The sources of a taxonomy. Each files pages under terms, and may file one under several. */
#pragma once

#include "metrics/taxonomy/taxonomy_input.h"

typedef struct {
    uint32_t row;
    const char *term; /* Kept in the input's `names`, so that equal terms are one pointer. */
    uint32_t hub;     /* The URL of the term's own page, or SG_NONE. */
} SgFiling;

/* Each of these returns a new array of SgFiling. */

/* term_links.c: the links from a page to its categories or its tags. */
GArray *sg_file_by_term_links(const SgTaxonomyInput *input, SgListingKind kind);

/* term_links.c: the links from a page to any page that it calls by its title and that lists it in
 * return, as those of a breadcrumb trail do. */
GArray *sg_file_by_hubs(const SgTaxonomyInput *input);

/* menus.c: the submenus of the start page. NULL on a damaged store. */
GArray *sg_file_by_menu(const SgTaxonomyInput *input, GError **error);
