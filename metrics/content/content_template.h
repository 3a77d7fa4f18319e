/* Tells the template of some neighbouring pages from their own text. */
#pragma once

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
    uint32_t tally, ends_tally; /* Room for sg_mark_template to work in. */
} SgBlock;

typedef struct {
    uint32_t url;
    bool is_listing;
    uint32_t count;
    SgBlock *blocks;
    char *text;
    uint64_t text_hash;
} SgPageBlocks;

/* Sets `is_template` on the blocks that several different pages repeat. A long block counts only if
 * one of these pages has more to say, for otherwise they are copies, and it is their content.
 * Several listings quote each post, so among listings a block counts only if most of them have it.
 */
void sg_mark_template(SgPageBlocks *pages, size_t count);
