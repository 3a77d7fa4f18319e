/* The text of a page, in segments: the smallest blocks, such as paragraphs, cells and headings. */
#pragma once

#include "page/html/html.h"
#include "page/segment.h"

/* Reading a page into it replaces the last one, and keeps the buffers. */
typedef struct {
    GString *content;  /* The segments, squeezed (page/squeeze.h), each ending in a NUL. */
    GArray *segments;  /* Of SgSegment, in document order. None is empty. */
    GString *ids;      /* With SG_TEXT_IDS: what a fragment can name, each ending in a NUL. */
    GString *language; /* The `lang` of the page, or empty. */

    /* These are squeezed too, and each text in them ends in a NUL. */
    GString *title;   /* With SG_TEXT_HEAD: at most one. */
    GString *metas;   /* With SG_TEXT_HEAD: the description, the keywords and the like. */
    GString *anchors; /* With SG_TEXT_ANCHORS: the text of each link, or the `alt` of its image. */
} SgText;

/* They may be combined. */
typedef enum {
    SG_TEXT_PLAIN = 0,
    SG_TEXT_IDS = 1 << 0,
    SG_TEXT_HEAD = 1 << 1,
    SG_TEXT_ANCHORS = 1 << 2,
    SG_TEXT_ROWS = 1 << 3,          /* A row of a data table is one segment: see page/tables.h. */
    SG_TEXT_TRUE_LANGUAGE = 1 << 4, /* That of the text, where it plainly differs from `lang`. */
    SG_TEXT_FOR_SEARCH = SG_TEXT_HEAD | SG_TEXT_ROWS | SG_TEXT_TRUE_LANGUAGE,
} SgTextDetail;

SgText *sg_text_new(void);
void sg_text_free(SgText *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgText, sg_text_free)

void sg_text_reset(SgText *text);

/* Scripts, styles, templates and the title are not part of the text. */
void sg_text_read(SgText *text, SgHtmlParser *parser, const SgHtmlSource *source,
                  SgTextDetail detail);
