/* The columns of results that only some sites give a value. */
#pragma once

#include "graph/documents.h"
#include "graph/table.h"

/* The cells of `document_page` and `linked_from` for a text at `url`. `referrers` is from
 * sg_document_referrers, and may be NULL if `url` is a page. */
SgCell sg_document_page_cell(unsigned page);
SgCell sg_linked_from_cell(const SgSite *site, const SgDocumentReferrers *referrers, uint32_t url);

/* Adds a warning if documents of the site were not read. Its URLs must be loaded. */
void sg_add_document_warning(const SgSite *site, char ***warnings);

/* A new list of `columns` and, where a row of `table` has a value for them, `deadline`,
 * `document_page` and `linked_from`. */
GStrv sg_with_notice_columns(const char *const *columns, const SgTable *table);
