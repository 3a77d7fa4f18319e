/* Several readers as one, so that a page is parsed once for all of them. */
#pragma once

#include "page/html/html_reader.h"

enum { SG_MAX_LISTENERS = 4 };

typedef struct {
    const SgHtmlReader *reader;
    void *data;
} SgHtmlListener;

typedef struct {
    SgHtmlReader reader; /* Asks for what any of them does. Its `data` is the group. */
    const SgHtmlListener *listeners;
    size_t count;
    const char *attributes[SG_MAX_READER_ATTRIBUTES + 1];
    const char *markers[SG_MAX_READER_ATTRIBUTES + 1];
    SgTag hidden; /* The open script, style or title; or SG_TAG_OTHER. */
} SgReaderGroup;

/* Each listener hears what it would alone, but perhaps more attributes and text. The group borrows
 * `listeners`. */
void sg_reader_group_init(SgReaderGroup *group, const SgHtmlListener *listeners, size_t count);
