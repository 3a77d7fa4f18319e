/* Has documents parsed in a child process, so that none can crash a crawl, stall it or use up its
 * memory. The process is started for the first document, and serves those that follow. */
#pragma once

#include "page/documents/format.h"
#include "page/documents/status.h"

#include <stdatomic.h>

/* Each thread needs its own. */
typedef struct SgDocumentReader SgDocumentReader;

/* `timeout` is in seconds, for each document. `stop` ends any wait, as if the time were up; it may
 * be NULL. */
SgDocumentReader *sg_document_reader_new(double timeout, const atomic_bool *stop);
void sg_document_reader_free(SgDocumentReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgDocumentReader, sg_document_reader_free)

/* Sets `*html` to a new string if the status is one with text. */
SgDocumentStatus sg_document_read(SgDocumentReader *reader, const SgServedFile *file,
                                  GString **html);
