/* One block of a page's text: see page/text.h. */
#pragma once

#include <stdint.h>

/* Flags of segments, beside the SG_LINK_IN_* regions of page/page.h. */
enum {
    SG_SEGMENT_IS_RECORD = 1 << 6, /* It is a row of a table with column headings. */
    SG_SEGMENT_IN_NOSCRIPT = 1 << 7,
};

typedef struct {
    uint32_t start; /* In SgText.content. */
    uint32_t length;
    uint8_t flags;
    uint16_t page; /* In a document, the number of its page; or 0. */
} SgSegment;
