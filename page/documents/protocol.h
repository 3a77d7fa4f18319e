/* What a crawl and the program sitegraph-read send each other, over the program's standard input
 * and output. The program first sends an empty reply to say that it has started. */
#pragma once

#include <stdint.h>

#define SG_READER_PROGRAM "sitegraph-read"

enum {
    SG_READER_MEMORY = 1 << 30,
    SG_MAX_DOCUMENT_TEXT = 128 << 20,
};

/* The file follows. */
typedef struct {
    uint32_t length;
    uint32_t seconds; /* After which the program ends itself, should nobody be left to do so. */
    char content_type[120];
} SgReaderRequest;

/* The HTML follows. */
typedef struct {
    uint32_t length;
    uint32_t status; /* SgDocumentStatus */
} SgReaderReply;
