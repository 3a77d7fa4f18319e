/* Writes the text of a document as plain HTML. That is what a store keeps of it, so that all that
 * reads pages reads documents too. */
#pragma once

#include "page/documents/markup.h"

#include <glib.h>
#include <stdbool.h>

typedef struct SgDocumentWriter SgDocumentWriter;

SgDocumentWriter *sg_document_writer_new(void);
void sg_document_writer_free(SgDocumentWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgDocumentWriter, sg_document_writer_free)

/* Texts may be invalid UTF-8. These two take NULL. Without a title that says something, the first
 * paragraph is the title. */
void sg_document_set_title(SgDocumentWriter *writer, const char *title);
void sg_document_set_language(SgDocumentWriter *writer, const char *tag);

/* For all that follows. 0, as at first, is an unknown page. */
void sg_document_set_page(SgDocumentWriter *writer, unsigned page);

/* Both end the table, if any. */
void sg_document_add_paragraph(SgDocumentWriter *writer, const char *text);
void sg_document_add_link(SgDocumentWriter *writer, const char *text, const char *url);

/* Takes over `cells`, which are strings with a newline between paragraphs. A first row that
 * `is_heading`, or looks like it, names the columns of the rest. */
void sg_document_add_row(SgDocumentWriter *writer, GPtrArray *cells, bool is_heading);
void sg_document_end_table(SgDocumentWriter *writer);

/* Also ends the table. */
bool sg_document_is_empty(SgDocumentWriter *writer);

/* The HTML, as a new string. */
GString *sg_document_finish(SgDocumentWriter *writer);
