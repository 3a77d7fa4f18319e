/* Turns the lines of printed pages into paragraphs and the rows of tables. */
#pragma once

#include "page/documents/lines.h"
#include "page/documents/writer.h"

typedef struct SgLayout SgLayout;

SgLayout *sg_layout_new(void);
void sg_layout_free(SgLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgLayout, sg_layout_free)

typedef struct {
    unsigned number;
    float width, height; /* Infinite for a page without bounds or margins. */
    GArray *lines;       /* Of SgLine, in reading order. */
    const char *text;    /* All of it, to look up how words are hyphenated; or empty. */
} SgPrintedPage;

void sg_layout_add_page(SgLayout *layout, const SgPrintedPage *page);

/* Writes all pages. */
void sg_layout_write(SgLayout *layout, SgDocumentWriter *writer);
