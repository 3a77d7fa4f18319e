/* DOCX and OpenDocument, which both hold paragraphs and tables in the order of the text. */
#pragma once

#include "page/documents/package.h"
#include "page/documents/writer.h"

/* `main_part` is such as "word/document.xml". */
void sg_docx_read(SgPackage *package, const char *main_part, SgDocumentWriter *writer);

void sg_open_document_read(SgPackage *package, SgDocumentWriter *writer);
