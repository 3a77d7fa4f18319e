/* XLSX. Each sheet is a page, and holds a table. */
#pragma once

#include "page/documents/package.h"
#include "page/documents/writer.h"

void sg_xlsx_read(SgPackage *package, SgDocumentWriter *writer);
