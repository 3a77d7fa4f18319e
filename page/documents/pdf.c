#include "page/documents/pdf.h"

#include "page/documents/layout.h"

#include <poppler.h>
#include <string.h>

/* Only newer versions of poppler define these for their own names. */
typedef PopplerDocument PdfDocument;
typedef PopplerPage PdfPage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PdfDocument, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PdfPage, g_object_unref)

/* A scanned page may carry a stamp or a signature as text. */
enum { MAX_STAMP_LENGTH = 120 };

static SgBox box_of(const PopplerRectangle *area) {
    return (SgBox){(float)MIN(area->x1, area->x2), (float)MIN(area->y1, area->y2),
                   (float)MAX(area->x1, area->x2), (float)MAX(area->y1, area->y2)};
}

/* `areas` has one for each character of `text`. The lines are cut out of `text`, and point into it.
 */
static GArray *split_lines(char *text, const PopplerRectangle *areas, guint count) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(SgLine));
    guint index = 0;
    for (char *at = text; *at && index < count;) {
        SgLine line = {.text = at, .box = box_of(&areas[index])};
        for (; *at && *at != '\n' && index < count; at = g_utf8_next_char(at), index++)
            line.box = sg_box_union(line.box, box_of(&areas[index]));
        char *start = (char *)line.text;
        if (*at == '\n') {
            *at++ = '\0';
            index++;
        }
        if (*g_strstrip(start) && sg_box_height(line.box) > 0)
            g_array_append_val(lines, line);
    }
    return lines;
}

static bool is_mostly_image(PopplerPage *page, const SgPrintedPage *printed) {
    GList *images = poppler_page_get_image_mapping(page);
    float covered = 0;
    for (const GList *image = images; image; image = image->next) {
        SgBox box = box_of(&((PopplerImageMapping *)image->data)->area);
        covered += (box.right - box.left) * sg_box_height(box);
    }
    poppler_page_free_image_mapping(images);
    return covered > printed->width * printed->height / 2;
}

typedef enum { BLANK_PAGE, TEXT_PAGE, SCANNED_PAGE } PageKind;

static PageKind read_page(PopplerPage *page, SgLayout *layout) {
    double width;
    double height;
    poppler_page_get_size(page, &width, &height);
    g_autofree char *raw = poppler_page_get_text(page);
    g_autofree char *text = g_utf8_make_valid(raw ? raw : "", -1);
    g_autofree char *pieces = g_strdup(text);
    g_autofree PopplerRectangle *areas = NULL;
    guint count = 0;
    poppler_page_get_text_layout(page, &areas, &count);
    g_autoptr(GArray) lines = split_lines(pieces, areas, count);
    SgPrintedPage printed = {(unsigned)poppler_page_get_index(page) + 1, (float)width,
                             (float)height, lines, text};
    sg_layout_add_page(layout, &printed);
    if (count <= MAX_STAMP_LENGTH && is_mostly_image(page, &printed))
        return SCANNED_PAGE;
    return lines->len > 0 ? TEXT_PAGE : BLANK_PAGE;
}

/* poppler-glib has no call for it. Word and LibreOffice leave it uncompressed. */
static char *declared_language(const SgServedFile *file) {
    const char *key = memmem(file->bytes, file->length, "/Lang(", strlen("/Lang("));
    if (!key)
        return NULL;
    const char *tag = key + strlen("/Lang(");
    const char *end =
        memchr(tag, ')', MIN((size_t)(file->bytes + file->length - tag), sizeof "en-GB"));
    return end ? g_strndup(tag, (size_t)(end - tag)) : NULL;
}

SgDocumentStatus sg_pdf_read(const SgServedFile *file, SgDocumentWriter *writer) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_static(file->bytes, file->length);
    g_autoptr(PdfDocument) document = poppler_document_new_from_bytes(bytes, NULL, &error);
    if (!document)
        return g_error_matches(error, POPPLER_ERROR, POPPLER_ERROR_ENCRYPTED) ? SG_DOCUMENT_LOCKED
                                                                              : SG_DOCUMENT_DAMAGED;
    g_autoptr(SgLayout) layout = sg_layout_new();
    unsigned pages[SCANNED_PAGE + 1] = {0};
    for (int i = 0; i < poppler_document_get_n_pages(document); i++) {
        g_autoptr(PdfPage) page = poppler_document_get_page(document, i);
        if (!page)
            return SG_DOCUMENT_DAMAGED;
        pages[read_page(page, layout)]++;
    }
    if (pages[TEXT_PAGE] == 0)
        return SG_DOCUMENT_SCAN;
    g_autofree char *title = poppler_document_get_title(document);
    g_autofree char *language = declared_language(file);
    sg_document_set_title(writer, title);
    sg_document_set_language(writer, language);
    sg_layout_write(layout, writer);
    return pages[SCANNED_PAGE] > 0 ? SG_DOCUMENT_PARTLY_SCANNED : SG_DOCUMENT_READ;
}
