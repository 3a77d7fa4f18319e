/* The text of one page, as blocks that can be compared with those of its neighbours. */
#pragma once

#include "metrics/content/id_set.h"
#include "page/prose.h"
#include "page/text.h"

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
    bool is_read;
    uint32_t count;
    SgBlock *blocks;
    char *text;
    uint64_t text_hash;
    uint32_t words; /* In the whole text, also outside the blocks. */
    SgIdSet *ids;
    SgProse *prose; /* Or NULL. */
} SgPageBlocks;

/* Fills `page` with the segments outside `nav` and the like, and with the ids of `text`. */
void sg_page_blocks_keep_text(SgPageBlocks *page, const SgText *text);

/* Fills it with the blocks of `prose`, and takes ownership of that. */
void sg_page_blocks_keep_prose(SgPageBlocks *page, SgProse *prose);

/* Has the parser's next parse also read the text and the ids into `text`. */
void sg_read_text_with_next_parse(SgHtmlParser *parser, SgText *text);

void sg_page_blocks_clear(SgPageBlocks *page);
