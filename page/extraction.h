/* Values that the user picks from pages with XPath 1.0. */
#pragma once

#include "page/html/html.h"

/* Each thread needs its own. */
typedef struct SgExtractor SgExtractor;

/* `definitions` are "NAME=XPATH", and NULL-ended. Fails on one that is wrong. */
SgExtractor *sg_extractor_new(char *const *definitions, GError **error);
void sg_extractor_free(SgExtractor *extractor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgExtractor, sg_extractor_free)

typedef enum { SG_EXTRACTED_TEXT, SG_EXTRACTED_NUMBER, SG_EXTRACTED_BOOLEAN } SgExtractedType;

/* `index` is that of a definition. */
const char *sg_extractor_name(const SgExtractor *extractor, size_t index);
SgExtractedType sg_extractor_type(const SgExtractor *extractor, size_t index);

/* Turns to another page. False if that holds no HTML at all. */
bool sg_extractor_open(SgExtractor *extractor, SgHtmlParser *parser, const SgHtmlSource *source);

typedef struct {
    /* Squeezed, with " | " between the nodes of a set. NULL if it is empty. It lasts until the next
     * call. */
    const char *text;
    double number; /* NAN if there is none. A boolean is 0 or 1. */
} SgExtracted;

SgExtracted sg_extractor_value(SgExtractor *extractor, size_t index);
