#include "page/documents/pdf.h"

#include "page/documents/layout.h"

#include <math.h>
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

/* poppler puts the cells of a row on one line, at times without a space between them. */
static bool begins_cell(SgBox before, SgBox box) {
    bool runs_vertically = fabsf(box.left - before.left) + fabsf(box.right - before.right) < 0.1F;
    if (runs_vertically)
        return false;
    float height = MAX(sg_box_height(before), sg_box_height(box));
    return MAX(box.left - before.right, before.left - box.right) > 0.4F * height ||
           box.top > before.bottom - 0.2F * height || box.bottom < before.top + 0.2F * height;
}

/* A footnote's number would make "2031" into "20311". */
static bool is_raised(SgBox before, SgBox box) {
    float height = sg_box_height(before);
    return sg_box_height(box) < 0.85F * height && box.bottom < before.bottom - 0.2F * height;
}

static void end_line(GArray *lines, GString *text, SgBox box, GStringChunk *texts) {
    if (*g_strstrip(text->str) && sg_box_height(box) > 0)
        g_array_append_vals(lines, &(SgLine){g_string_chunk_insert(texts, text->str), .box = box},
                            1);
    g_string_truncate(text, 0);
}

/* `areas` has one for each character of `text`. The lines point into `texts`. */
static GArray *split_lines(const char *text, const PopplerRectangle *areas, guint count,
                           GStringChunk *texts) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(SgLine));
    g_autoptr(GString) line = g_string_new(NULL);
    SgBox whole = {0};
    SgBox before = {0};
    guint index = 0;
    for (const char *at = text; *at && index < count; at = g_utf8_next_char(at), index++) {
        SgBox box = box_of(&areas[index]);
        bool in_word = line->len > 0 && at[-1] != ' ' && *at != ' ';
        if (*at == '\n' || (in_word && begins_cell(before, box)))
            end_line(lines, line, whole, texts);
        else if (in_word && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(*at) &&
                 is_raised(before, box))
            g_string_append_c(line, ' ');
        if (*at == '\n')
            continue;
        whole = line->len > 0 ? sg_box_union(whole, box) : box;
        before = box;
        g_string_append_len(line, at, g_utf8_next_char(at) - at);
    }
    end_line(lines, line, whole, texts);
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
    g_autoptr(GStringChunk) pieces = g_string_chunk_new(strlen(text) + 1);
    g_autofree PopplerRectangle *areas = NULL;
    guint count = 0;
    poppler_page_get_text_layout(page, &areas, &count);
    g_autoptr(GArray) lines = split_lines(text, areas, count, pieces);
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
