#include "page/documents/plain_text.h"

#include "page/documents/layout.h"

#include <math.h>
#include <string.h>

/* Each character is a square of this grid. */
enum { MAX_WRAPPED_LENGTH = 120, PARAGRAPH_GAP = 2 };

static void add_page(SgLayout *layout, char *text, unsigned number, bool is_wrapped) {
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(SgLine));
    float top = 0;
    for (char *line; (line = strsep(&text, "\n"));) {
        float left = (float)strspn(line, " \t");
        float length = (float)g_utf8_strlen(g_strstrip(line), -1);
        if (length > 0)
            g_array_append_vals(lines, &(SgLine){line, .box = {left, top, left + length, top + 1}},
                                1);
        top += is_wrapped && length > 0 && length <= MAX_WRAPPED_LENGTH ? 1 : 1 + PARAGRAPH_GAP;
    }
    sg_layout_add_page(layout, &(SgPrintedPage){number, INFINITY, INFINITY, lines, ""});
}

void sg_plain_text_read(const SgServedFile *file, SgDocumentWriter *writer) {
    g_autoptr(GString) text = sg_file_decode(file);
    for (char *at = text->str; (at += strlen(at)) < text->str + text->len;)
        *at = ' ';
    if (!strchr(text->str, '\n'))
        g_strdelimit(text->str, "\r", '\n');
    bool has_pages = strchr(text->str, '\f');
    bool is_table =
        strstr(file->content_type, "csv") || strstr(file->content_type, "tab-separated");
    g_autoptr(SgLayout) layout = sg_layout_new();
    char *rest = text->str;
    unsigned number = 0;
    for (char *page; (page = strsep(&rest, "\f"));)
        add_page(layout, page, has_pages ? ++number : 0, !is_table);
    sg_layout_write(layout, writer);
}
