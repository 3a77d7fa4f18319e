#include "page/documents/writer.h"

#include "page/squeeze.h"

#include <string.h>

enum {
    MAX_TITLE_LENGTH = 150,
    MAX_HEADING_LENGTH = 80,
    MAX_ROW_LENGTH = 1500, /* A longer row only lays out its paragraphs. */
};

typedef struct {
    GPtrArray *cells;
    unsigned page;
    bool is_heading;
} Row;

struct SgDocumentWriter {
    GString *body;
    char *title;
    char *language;
    unsigned page;
    unsigned marked_page;
    GArray *rows; /* Of the open table. */
};

static void clear_row(void *row) {
    g_ptr_array_unref(((Row *)row)->cells);
}

SgDocumentWriter *sg_document_writer_new(void) {
    SgDocumentWriter *writer = g_new0(SgDocumentWriter, 1);
    writer->body = g_string_new(NULL);
    writer->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_array_set_clear_func(writer->rows, clear_row);
    return writer;
}

void sg_document_writer_free(SgDocumentWriter *writer) {
    if (!writer)
        return;
    g_string_free(writer->body, TRUE);
    g_free(writer->title);
    g_free(writer->language);
    g_array_unref(writer->rows);
    g_free(writer);
}

static char *squeezed(const char *text, size_t max_length) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *buffer = g_string_new(NULL);
    sg_squeeze_append(buffer, 0, valid, strlen(valid));
    sg_squeeze_end(buffer, 0, max_length);
    return g_string_free(buffer, FALSE);
}

static void append_escaped(GString *html, const char *text) {
    for (size_t plain; text[plain = strcspn(text, "&<\"")]; text += plain + 1) {
        g_string_append_len(html, text, (gssize)plain);
        g_string_append_printf(html, "&#%d;", text[plain]);
    }
    g_string_append(html, text);
}

/* Programs fill in the name of the file, or a default. */
static bool is_placeholder(const char *title) {
    return g_regex_match_simple("^$|^Microsoft \\w+ - "
                                "|\\.(pdf|docx?|odt|rtf|xlsx?|indd|dvi)$|^\\(?(untitled|anonymous|"
                                "do[ck]ument|title) ?\\d*\\)?$",
                                title, G_REGEX_CASELESS, 0);
}

void sg_document_set_title(SgDocumentWriter *writer, const char *title) {
    g_autofree char *text = squeezed(title ? title : "", MAX_TITLE_LENGTH);
    if (is_placeholder(text))
        return;
    g_free(writer->title);
    writer->title = g_steal_pointer(&text);
}

void sg_document_set_language(SgDocumentWriter *writer, const char *tag) {
    if (!tag ||
        !g_regex_match_simple("^[a-z]{2,3}(-[a-z]{2})?$", tag, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return;
    g_free(writer->language);
    /* The default of most programs says nothing of how the author writes dates. */
    writer->language = g_strdup(g_ascii_strcasecmp(tag, "en-US") == 0 ? "en" : tag);
}

void sg_document_set_page(SgDocumentWriter *writer, unsigned page) {
    writer->page = page;
}

static void mark_page(SgDocumentWriter *writer, unsigned page) {
    if (page != writer->marked_page)
        g_string_append_printf(writer->body, "<div " SG_PAGE_NUMBER_ATTRIBUTE "=\"%u\"></div>\n",
                               page);
    writer->marked_page = page;
}

static void offer_title(SgDocumentWriter *writer, const char *text) {
    if (!writer->title && strlen(text) > strlen("1 / 12"))
        writer->title = squeezed(text, MAX_TITLE_LENGTH);
}

static void write_paragraph(SgDocumentWriter *writer, const char *text, unsigned page) {
    g_autofree char *paragraph = squeezed(text, SIZE_MAX);
    if (!*paragraph)
        return;
    offer_title(writer, paragraph);
    mark_page(writer, page);
    append_escaped(g_string_append(writer->body, "<p>"), paragraph);
    g_string_append(writer->body, "</p>\n");
}

static const char *cell_at(const Row *row, guint column) {
    return column < row->cells->len ? row->cells->pdata[column] : "";
}

static guint filled_cells(const Row *row) {
    guint count = 0;
    for (guint i = 0; i < row->cells->len; i++)
        count += *cell_at(row, i) != '\0';
    return count;
}

static bool is_layout(const Row *row) {
    size_t length = 0;
    for (guint i = 0; i < row->cells->len; i++)
        length += strlen(cell_at(row, i));
    return length > MAX_ROW_LENGTH || filled_cells(row) == 1;
}

/* "3.", "a)" and "•" stand beside their paragraph as a cell does. */
static bool is_list_marker(const char *text) {
    size_t length = strlen(text);
    return (length <= strlen("10.10.") && strchr(".)", text[length - 1])) ||
           (!*g_utf8_next_char(text) && !g_unichar_isalnum(g_utf8_get_char_validated(text, -1)));
}

/* A row without headings is one paragraph, such as "Closing date | 4 March 2031". */
static void write_plain_row(SgDocumentWriter *writer, const Row *row) {
    bool keeps_paragraphs = is_layout(row);
    g_autoptr(GString) text = g_string_new(NULL);
    const char *separator = "";
    for (guint i = 0; i < row->cells->len; i++) {
        g_autofree char *cell = g_utf8_make_valid(cell_at(row, i), -1);
        if (!*cell)
            continue;
        g_string_append(g_string_append(text, separator), cell);
        bool leads_on = g_str_has_suffix(cell, ":") || is_list_marker(cell);
        separator = keeps_paragraphs ? "\n" : leads_on ? " " : " | ";
    }
    g_auto(GStrv) paragraphs = g_strsplit(text->str, "\n", keeps_paragraphs ? -1 : 1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        write_paragraph(writer, *paragraph, row->page);
}

static void write_cells(GString *html, const Row *row, const char *tag) {
    g_string_append(html, "<tr>");
    for (guint i = 0; i < row->cells->len; i++) {
        g_autofree char *cell = squeezed(cell_at(row, i), SIZE_MAX);
        g_string_append_printf(html, "<%s>", tag);
        append_escaped(html, cell);
        g_string_append_printf(html, "</%s>", tag);
    }
    g_string_append(html, "</tr>\n");
}

/* Writes the rows that fit under `heading` on one page, and returns their number. */
static guint write_table(SgDocumentWriter *writer, const Row *heading, const Row *rows,
                         guint count) {
    mark_page(writer, rows->page);
    write_cells(g_string_append(writer->body, "<table>"), heading, "th");
    guint written = 0;
    for (; written < count && rows[written].page == rows->page && !is_layout(&rows[written]);
         written++)
        write_cells(writer->body, &rows[written], "td");
    g_string_append(writer->body, "</table>\n");
    return written;
}

/* Two columns are more often labels and their values, unless the second is all dates or amounts. */
static bool looks_like_heading(const Row *rows, guint count) {
    for (guint i = 0; i < rows->cells->len; i++) {
        const char *cell = cell_at(rows, i);
        if (strlen(cell) > MAX_HEADING_LENGTH || g_ascii_isdigit(*cell) ||
            g_str_has_suffix(cell, ":"))
            return false;
    }
    if (filled_cells(rows) > 2)
        return true;
    guint last = rows->cells->len - 1;
    for (guint i = 1; i < count; i++)
        if (!g_ascii_isdigit(*cell_at(&rows[i], last)))
            return false;
    return count > 2 && !strpbrk(cell_at(rows, last), "0123456789");
}

/* The upper of two rows of headings has cells that span several columns. */
static bool groups_headings(const Row *rows, guint count) {
    return count > 2 && 2 * filled_cells(rows) <= filled_cells(rows + 1) &&
           looks_like_heading(rows + 1, count - 1);
}

void sg_document_end_table(SgDocumentWriter *writer) {
    const Row *rows = (const Row *)writer->rows->data;
    guint count = writer->rows->len;
    guint next = 0;
    /* First its title and the like. */
    for (; next < count && (is_layout(&rows[next]) || groups_headings(&rows[next], count - next));
         next++)
        write_plain_row(writer, &rows[next]);
    bool has_heading = next + 1 < count && !is_layout(&rows[next + 1]) &&
                       (rows[next].is_heading || looks_like_heading(&rows[next], count - next));
    const Row *heading = has_heading ? &rows[next++] : NULL;
    while (next < count) {
        if (heading && !is_layout(&rows[next]))
            next += write_table(writer, heading, &rows[next], count - next);
        else
            write_plain_row(writer, &rows[next++]);
    }
    g_array_set_size(writer->rows, 0);
}

void sg_document_add_row(SgDocumentWriter *writer, GPtrArray *cells, bool is_heading) {
    for (guint i = 0; i < cells->len; i++)
        g_strstrip(cells->pdata[i]);
    while (cells->len > 0 && !*(char *)cells->pdata[cells->len - 1])
        g_ptr_array_remove_index(cells, cells->len - 1);
    if (cells->len > 0)
        g_array_append_vals(writer->rows, &(Row){cells, writer->page, is_heading}, 1);
    else
        g_ptr_array_unref(cells);
}

void sg_document_add_paragraph(SgDocumentWriter *writer, const char *text) {
    sg_document_end_table(writer);
    write_paragraph(writer, text, writer->page);
}

void sg_document_add_link(SgDocumentWriter *writer, const char *text, const char *url) {
    sg_document_end_table(writer);
    g_autofree char *anchor = squeezed(text, SIZE_MAX);
    append_escaped(g_string_append(writer->body, "<p><a href=\""), url);
    append_escaped(g_string_append(writer->body, "\">"), anchor);
    g_string_append(writer->body, "</a></p>\n");
}

bool sg_document_is_empty(SgDocumentWriter *writer) {
    sg_document_end_table(writer);
    return writer->body->len == 0;
}

GString *sg_document_finish(SgDocumentWriter *writer) {
    sg_document_end_table(writer);
    GString *html = g_string_new(SG_DOCUMENT_SIGNATURE "<html");
    if (writer->language)
        g_string_append_printf(html, " lang=\"%s\"", writer->language);
    append_escaped(g_string_append(html, "><head><title>"), writer->title ? writer->title : "");
    g_string_append(html, "</title></head><body>\n");
    return g_string_append_len(html, writer->body->str, (gssize)writer->body->len);
}
