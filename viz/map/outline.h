/* The site tree as an indented list that fits a given number of rows. Large branches are folded. */
#pragma once

#include "viz/map/scene.h"

typedef enum {
    SG_OUTLINE_PAGE,
    SG_OUTLINE_SECTION, /* It gathers the top pages of a section that has several. */
    SG_OUTLINE_REST,    /* The children that are left out of a branch that shows some. */
} SgOutlineKind;

typedef struct {
    SgOutlineKind kind;
    uint32_t level; /* 0 for the branches of the root. */
    uint32_t node;  /* Of a section or a rest, one of its pages. */

    /* The pages that it stands for: with all their descendants, and of a page itself too. */
    const uint32_t *pages;
    uint32_t page_count;
} SgOutlineRow;

typedef struct {
    uint32_t root;   /* The start page, which has no row; or SG_NONE. */
    GArray *rows;    /* Of SgOutlineRow, each before those below it. */
    uint32_t *pages; /* What the rows point into. */
} SgOutline;

/* The scene's map must have parents. The rows at level 0 stand for all pages but the root, each
 * once, and so do the children of any row for its descendants. `max_rows` is at least 2. */
SgOutline *sg_outline_new(const SgScene *scene, uint32_t max_rows);
void sg_outline_free(SgOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgOutline, sg_outline_free)
