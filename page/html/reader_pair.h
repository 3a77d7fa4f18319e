/* Two readers as one, so that a page is parsed once for both. */
#pragma once

#include "page/html/html_reader.h"

/* html_mend.c has a bit for each. */
enum { SG_MOST_PAIR_ATTRIBUTES = 31 };

typedef struct {
    const SgHtmlReader *reader;
    void *data;
} SgHtmlListener;

typedef struct {
    SgHtmlReader reader; /* Asks for what either does. Its `data` is the pair. */
    SgHtmlListener listeners[2];
    const char *attributes[SG_MOST_PAIR_ATTRIBUTES + 1];
    const char *markers[SG_MOST_PAIR_ATTRIBUTES + 1];
    SgTag hidden; /* The open script, style or title; or SG_TAG_OTHER. */
} SgReaderPair;

/* Each hears what it would alone, but perhaps more attributes and text. False if the two ask for
 * too many attributes. */
bool sg_reader_pair_init(SgReaderPair *pair, SgHtmlListener first, SgHtmlListener second);
