/* Turns the bodies of documents and feeds into HTML, and notes what became of each. */
#pragma once

#include "crawl/response.h"
#include "graph/site.h"

#include <stdatomic.h>

/* Zeros convert only feeds. */
typedef struct {
    bool reads_documents;
    double timeout;          /* Seconds for each. */
    const atomic_bool *stop; /* May be NULL. */
    SgSite *previous;        /* Or NULL. A file that it has read is not read again. */
} SgConverterOptions;

/* Threads may share it. */
typedef struct SgConverter SgConverter;

SgConverter *sg_converter_new(const SgConverterOptions *options);
void sg_converter_free(SgConverter *converter);

/* Takes any response whose body is decompressed, or restored from its source. */
void sg_convert(SgConverter *converter, SgResponse *response, SgHtmlParser *parser);
