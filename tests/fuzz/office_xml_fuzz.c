/* The checksums of a ZIP file would stop nearly every mutation, so here the input is each part. */
#include "page/documents/spreadsheet.h"
#include "page/documents/word_processor.h"
#include "page/html/encoding.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {
        "word/document.xml", "content.xml",          "xl/workbook.xml",           "xl/sheet.xml",
        "xl/styles.xml",     "xl/sharedStrings.xml", "xl/_rels/workbook.xml.rels"};
    g_autoptr(GBytes) part = g_bytes_new(data, size);
    g_auto(SgPackage) package = {.parts = g_hash_table_new(g_str_hash, g_str_equal)};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_hash_table_insert(package.parts, (char *)names[i], part);
    g_autoptr(SgDocumentWriter) writer = sg_document_writer_new();
    sg_docx_read(&package, names[0], writer);
    sg_open_document_read(&package, writer);
    sg_xlsx_read(&package, writer);
    g_autoptr(GString) html = sg_document_finish(writer);
    g_assert_true(sg_is_utf8(html->str, html->len));
    return 0;
}
