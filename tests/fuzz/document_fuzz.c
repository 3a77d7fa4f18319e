#include "page/documents/layout.h"
#include "page/documents/parse.h"
#include "page/html/encoding.h"

#include <stdint.h>

/* In place of poppler, each line of the file is a box of four bytes and then its text. */
static SgDocumentStatus lay_out_lines(const SgServedFile *file, SgDocumentWriter *writer) {
    enum { BOX_LENGTH = 4 };
    g_autofree char *text = g_strndup(file->bytes, file->length);
    g_auto(GStrv) records = g_strsplit(text, "\n", -1);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(SgLine));
    for (char **record = records; *record; record++) {
        if (strlen(*record) <= BOX_LENGTH)
            continue;
        const uint8_t *at = (const uint8_t *)*record;
        SgLine line = {
            g_strstrip(g_utf8_make_valid(*record + BOX_LENGTH, -1)),
            .box = {at[0], at[1], (float)(at[0] + at[2]), (float)(at[1] + at[3] % 8 + 1)}};
        g_ptr_array_add(texts, (char *)line.text);
        if (*line.text)
            g_array_append_val(lines, line);
    }
    g_autoptr(SgLayout) layout = sg_layout_new();
    for (unsigned number = 1; number <= 2; number++)
        sg_layout_add_page(layout, &(SgPrintedPage){number, 256, 256, lines, text});
    sg_layout_write(layout, writer);
    return SG_DOCUMENT_READ;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    SgServedFile file = {size ? (const char *)data : "", size, size % 2 ? "" : "text/plain"};
    g_autoptr(GString) html = NULL;
    SgDocumentStatus status = sg_document_parse(&file, lay_out_lines, &html);
    g_assert_true(sg_document_has_text(status) == (html != NULL));
    g_assert_true(!html || sg_is_utf8(html->str, html->len));
    return 0;
}
