/* The pages that a taxonomy is looked for in. */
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
