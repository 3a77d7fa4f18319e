/* Plain text. Form feeds part its pages. */
#pragma once

#include "page/documents/format.h"
#include "page/documents/writer.h"

void sg_plain_text_read(const SgServedFile *file, SgDocumentWriter *writer);
