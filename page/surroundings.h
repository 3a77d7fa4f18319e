/* The context of links: the text of a page around each. page/page.c fills it in. */
#pragma once

#include "page/text.h"
#include "page/words/words.h"

typedef struct {
    GString *text;      /* All of it, with a line for each block. */
    GArray *links;      /* Of SgRange in `text`: one for each link of the SgPage. */
    SgText *prose;      /* The segments outside links, navigation, headers, footers and asides. */
    size_t link_length; /* The bytes of link text outside those four. */
    size_t line_start;
    size_t segment_start;
} SgSurroundings;

SgSurroundings *sg_surroundings_new(void);
void sg_surroundings_free(SgSurroundings *surroundings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgSurroundings, sg_surroundings_free)

void sg_surroundings_reset(SgSurroundings *surroundings);
void sg_surroundings_add_link(SgSurroundings *surroundings);

/* Text `in_link` belongs to the last link. `regions` are SG_LINK_IN_* flags. */
void sg_surroundings_add_text(SgSurroundings *surroundings, const char *text, size_t length,
                              bool in_link, uint8_t regions);
void sg_surroundings_end_block(SgSurroundings *surroundings);

/* Sets `near` to what describes a link: the words around it in its block and, if it begins the
 * block, those that follow up to the next block that a link begins, as in a list or a table row. */
void sg_surroundings_near(const SgSurroundings *surroundings, size_t link, GString *near);
