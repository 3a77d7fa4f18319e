/* Reads a document of any format. It has no limits of its own: a crawl uses
 * page/documents/reader.h.
 */
#pragma once

#include "page/documents/format.h"
#include "page/documents/status.h"
#include "page/documents/writer.h"

/* sg_pdf_read. It is passed in, so that only the program that needs poppler is linked with it. */
typedef SgDocumentStatus SgPdfReader(const SgServedFile *file, SgDocumentWriter *writer);

/* Sets `*html` to a new string if the status is one with text. */
SgDocumentStatus sg_document_parse(const SgServedFile *file, SgPdfReader *read_pdf, GString **html);
