/* Marks the template blocks in a batch of neighbouring pages. */
#pragma once

#include "page/prose.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A segment of page/text.h. */
typedef struct {
    uint64_t hash;
    uint32_t start; /* In SgPageBlocks.text. */
    uint32_t length;
    uint32_t words;
    bool is_template;
    /* Set by sg_mark_template: the ids of its whole text and of its two ends. */
    uint32_t id, ends_id;
} SgBlock;

typedef struct {
    uint32_t url;
    bool is_listing;
    uint32_t count;
    SgBlock *blocks;
    char *text;
    uint64_t text_hash;
    SgProse *prose; /* Or NULL. */
} SgPageBlocks;

/* Sets `is_template` on the blocks that page/template_text.h finds repeated. Repeated prose is
 * template only if some page that has it also has text of its own. Otherwise those pages are near
 * duplicates, and it is their content. */
void sg_mark_template(SgPageBlocks *pages, size_t count);
