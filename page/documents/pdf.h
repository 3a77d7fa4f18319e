/* PDF, through poppler. Only the program sitegraph-read is linked with this. */
#pragma once

#include "page/documents/format.h"
#include "page/documents/status.h"
#include "page/documents/writer.h"

SgDocumentStatus sg_pdf_read(const SgServedFile *file, SgDocumentWriter *writer);
