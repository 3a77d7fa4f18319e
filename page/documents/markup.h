/* What marks the HTML that is made of a document. */
#pragma once

#include "page/html/html_reader.h"

#include <string.h>

/* It begins with this. The byte order mark overrules the charset of the file's content type. */
#define SG_DOCUMENT_SIGNATURE "\xEF\xBB\xBF<!doctype html><!--document-->"

/* An empty element with this attribute gives the number of the page that follows. */
#define SG_PAGE_NUMBER_ATTRIBUTE "data-page"

static inline bool sg_is_converted_document(const SgHtmlSource *source) {
    size_t length = strlen(SG_DOCUMENT_SIGNATURE);
    return source->length >= length && memcmp(source->bytes, SG_DOCUMENT_SIGNATURE, length) == 0;
}
