/* What the author of a page wrote: its blocks of text with the places of their links, without the
 * regions of page/regions.h, form controls and visitors' comments. */
#pragma once

#include "page/html/html.h"
#include "page/words/words.h"

typedef enum { SG_PROSE_TEXT, SG_PROSE_HEADING, SG_PROSE_CODE } SgProseKind;

typedef struct {
    SgRange range;
    SgProseKind kind;
    bool is_template; /* For whoever compares several pages; false at first. */
} SgProseBlock;

/* All ranges are of `text`, and in document order. */
typedef struct {
    GString *text;    /* The blocks, squeezed (page/squeeze.h), each ending in a NUL. */
    GArray *blocks;   /* Of SgProseBlock. None is empty. */
    GArray *links;    /* Of SgRange. A link around several blocks has one in each. */
    char language[4]; /* The first part of its `lang`, in lower case, or empty. */
} SgProse;

SgProse *sg_prose_read(SgHtmlParser *parser, const SgHtmlSource *source);
void sg_prose_free(SgProse *prose);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgProse, sg_prose_free)

/* A new string: the sentence around `words`, cut with "…" if it is long. */
char *sg_prose_passage(const SgProse *prose, SgRange words);
