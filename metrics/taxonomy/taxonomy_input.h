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

static inline uint32_t sg_count_chosen_pages(const SgTaxonomyInput *input) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < input->view->row_count; row++)
        count += input->chosen[row];
    return count;
}
