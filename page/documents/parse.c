#include "page/documents/parse.h"

#include "page/documents/plain_text.h"
#include "page/documents/spreadsheet.h"
#include "page/documents/word_processor.h"

#include <string.h>

static bool is_locked_open_document(SgPackage *package) {
    g_autofree char *cipher =
        sg_package_value(package, "META-INF/manifest.xml", "algorithm", "algorithm-name");
    return cipher;
}

static SgDocumentStatus read_office_file(const SgServedFile *file, SgDocumentWriter *writer) {
    g_auto(SgPackage) package = sg_package_open(file);
    if (is_locked_open_document(&package))
        return SG_DOCUMENT_LOCKED;
    /* Word on the web names its main part differently. */
    const char *word_part =
        sg_package_has(&package, "word/document2.xml") ? "word/document2.xml" : "word/document.xml";
    bool is_open_document = sg_package_has(&package, "content.xml");
    g_autofree char *title = sg_package_value(
        &package, is_open_document ? "meta.xml" : "docProps/core.xml", "title", NULL);
    sg_document_set_title(writer, title);
    if (is_open_document)
        sg_open_document_read(&package, writer);
    else if (sg_package_has(&package, word_part))
        sg_docx_read(&package, word_part, writer);
    else if (sg_package_has(&package, "xl/workbook.xml"))
        sg_xlsx_read(&package, writer);
    else if (!package.failure)
        return SG_DOCUMENT_UNSUPPORTED;
    return package.failure ? package.failure : SG_DOCUMENT_READ;
}

/* Office locks a file by wrapping it in a stream of that name, in UTF-16. */
static bool is_locked_office_file(const SgServedFile *file) {
    static const char name[] = "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e";
    return memmem(file->bytes, file->length, name, sizeof name);
}

static SgDocumentStatus read_file(const SgServedFile *file, SgPdfReader *read_pdf,
                                  SgDocumentWriter *writer) {
    switch (sg_file_format(file)) {
    case SG_FILE_PDF:
        return read_pdf(file, writer);
    case SG_FILE_OFFICE:
        return read_office_file(file, writer);
    case SG_FILE_OLE:
        return is_locked_office_file(file) ? SG_DOCUMENT_LOCKED : SG_DOCUMENT_UNSUPPORTED;
    case SG_FILE_TEXT:
        sg_plain_text_read(file, writer);
        return SG_DOCUMENT_READ;
    default:
        return SG_DOCUMENT_UNSUPPORTED;
    }
}

SgDocumentStatus sg_document_parse(const SgServedFile *file, SgPdfReader *read_pdf,
                                   GString **html) {
    g_autoptr(SgDocumentWriter) writer = sg_document_writer_new();
    SgDocumentStatus status = read_file(file, read_pdf, writer);
    if (!sg_document_has_text(status))
        return status;
    if (sg_document_is_empty(writer))
        return SG_DOCUMENT_SCAN;
    *html = sg_document_finish(writer);
    return status;
}
