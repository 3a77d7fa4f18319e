/* Sections from the site's own taxonomy, under the names that the site gives them. */
#pragma once

#include "graph/view.h"
#include "metrics/roles/roles.h"

typedef struct {
    const SgView *view;
    const SgRoles *roles;
    const bool *chosen; /* By row: the pages to divide. */
    /* Whether little else divides the site, so that hubs, menus and tags are worth trying too. */
    bool is_flat;
    GStringChunk *names;
} SgTaxonomyInput;

/* The section of each row in a new array, by the first source that divides the chosen pages
 * sensibly. It is NULL for a row that the source leaves out, and for all if there is no such
 * source. The names are kept in `names`. Fails only on a damaged store. */
const char **sg_taxonomy_of(const SgTaxonomyInput *input, GError **error);
