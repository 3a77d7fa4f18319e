#include "page/documents/word_processor.h"

#include <string.h>

enum { MAX_SPAN = 64, MAX_HEADERS = 3 };

typedef enum {
    CONTAINER,
    HIDDEN,
    PARAGRAPH,
    TEXT, /* In DOCX only these hold text. */
    SPACE,
    HYPHEN,
    BREAK,
    PAGE_BREAK,
    TABLE,
    ROW,
    CELL,
} Role;

typedef struct {
    const char *name;
    Role role;
} Element;

/* A `Fallback` repeats a text box, and `moveFrom` is a tracked change. */
static const Element docx_elements[] = {
    {"t", TEXT},
    {"p", PARAGRAPH},
    {"rPr", HIDDEN},
    {"tab", SPACE},
    {"ptab", SPACE},
    {"cr", SPACE},
    {"noBreakHyphen", HYPHEN},
    {"br", BREAK},
    {"pageBreakBefore", PAGE_BREAK},
    {"lastRenderedPageBreak", PAGE_BREAK},
    {"tbl", TABLE},
    {"tr", ROW},
    {"tc", CELL},
    {"Fallback", HIDDEN},
    {"moveFrom", HIDDEN},
    {0},
};

static const Element open_document_elements[] = {
    {"p", PARAGRAPH},
    {"h", PARAGRAPH},
    {"s", SPACE},
    {"tab", SPACE},
    {"line-break", SPACE},
    {"soft-page-break", PAGE_BREAK},
    {"table", TABLE},
    {"table-row", ROW},
    {"table-cell", CELL},
    {"covered-table-cell", CELL},
    {"tracked-changes", HIDDEN},
    {"annotation", HIDDEN},
    {"note-citation", HIDDEN},
    {"binary-data", HIDDEN},
    {"desc", HIDDEN},
    {0},
};

typedef struct {
    const Element *elements;
    SgDocumentWriter *writer;
    GHashTable *page_styles; /* The names of those that begin a page. */

    GString *text;    /* Of the open paragraph or cell. */
    GPtrArray *cells; /* Of the open row, or NULL. */
    unsigned open_paragraphs;
    bool is_in_data_table;
    unsigned page; /* 0 outside the body. */
    bool page_has_text;
    bool has_unwritten_text;
} Walk;

static Role role_of(const Walk *walk, const xmlNode *node) {
    for (const Element *element = walk->elements; element->name; element++)
        if (sg_element_is(node, element->name))
            return element->role;
    return CONTAINER;
}

/* A paragraph or row is on the page where its text begins. */
static void add_text(Walk *walk, const char *text) {
    if (*text && !walk->has_unwritten_text)
        sg_document_set_page(walk->writer, walk->page);
    walk->page_has_text |= *text != '\0';
    walk->has_unwritten_text |= *text != '\0';
    g_string_append(walk->text, text);
}

/* Word marks a break that the author made a second time, where it took effect. */
static void break_page(Walk *walk) {
    walk->page += walk->page > 0 && walk->page_has_text;
    walk->page_has_text = false;
}

static void end_paragraph(Walk *walk) {
    if (walk->cells) {
        g_string_append_c(walk->text, '\n');
    } else if (walk->text->len > 0) {
        sg_document_add_paragraph(walk->writer, walk->text->str);
        g_string_truncate(walk->text, 0);
        walk->has_unwritten_text = false;
    }
}

static bool is_switched_on(const xmlNode *property) {
    const char *value = sg_element_attribute(property, "val");
    return property && strcmp(value, "0") != 0 && strcmp(value, "false") != 0;
}

static const xmlNode *section_ended_by(const xmlNode *paragraph) {
    return sg_element_child(sg_element_child(paragraph, "pPr"), "sectPr");
}

/* DOCX describes a section at its end, and says there whether it began on a new page. */
static bool precedes_section_on_new_page(const xmlNode *paragraph) {
    if (!section_ended_by(paragraph))
        return false;
    const xmlNode *section = NULL;
    for (const xmlNode *node = paragraph->next; node && !section; node = node->next)
        section = sg_element_is(node, "sectPr") ? node : section_ended_by(node);
    const char *type = sg_element_attribute(sg_element_child(section, "type"), "val");
    return section && (!*type || g_str_has_suffix(type, "Page"));
}

/* NOLINTBEGIN(misc-no-recursion): libxml2 limits the depth of a document. */

static void walk_children(Walk *walk, const xmlNode *parent);

static bool contains_table(const Walk *walk, const xmlNode *parent) {
    for (const xmlNode *node = parent->children; node; node = node->next)
        if (node->type == XML_ELEMENT_NODE &&
            (role_of(walk, node) == TABLE || contains_table(walk, node)))
            return true;
    return false;
}

/* One with another table in it only lays out its contents. */
static void walk_table(Walk *walk, const xmlNode *table) {
    end_paragraph(walk);
    walk->is_in_data_table = !contains_table(walk, table);
    walk_children(walk, table);
    walk->is_in_data_table = false;
    sg_document_end_table(walk->writer);
}

static void walk_row(Walk *walk, const xmlNode *row) {
    walk->cells = g_ptr_array_new_with_free_func(g_free);
    walk_children(walk, row);
    bool is_heading = sg_element_is(row->parent, "table-header-rows") ||
                      is_switched_on(sg_element_child(sg_element_child(row, "trPr"), "tblHeader"));
    sg_document_add_row(walk->writer, g_steal_pointer(&walk->cells), is_heading);
    walk->has_unwritten_text = false;
}

static void walk_cell(Walk *walk, const xmlNode *cell) {
    walk_children(walk, cell);
    unsigned copies = sg_leading_number(sg_element_attribute(cell, "number-columns-repeated"));
    for (unsigned i = 0; i < CLAMP(copies, 1, MAX_SPAN); i++)
        g_ptr_array_add(walk->cells, g_strdup(walk->text->str));
    unsigned span = sg_leading_number(
        sg_element_attribute(sg_element_child(sg_element_child(cell, "tcPr"), "gridSpan"), "val"));
    for (unsigned i = 1; i < MIN(span, MAX_SPAN); i++)
        g_ptr_array_add(walk->cells, g_strdup(""));
    g_string_truncate(walk->text, 0);
}

/* A footnote or a text box stays in the paragraph that holds it. */
static void walk_paragraph(Walk *walk, const xmlNode *paragraph) {
    if (walk->open_paragraphs++ > 0)
        g_string_append_c(walk->text, ' ');
    walk_children(walk, paragraph);
    if (--walk->open_paragraphs > 0)
        g_string_append_c(walk->text, ' ');
    else
        end_paragraph(walk);
    if (precedes_section_on_new_page(paragraph))
        break_page(walk);
}

static void walk_element(Walk *walk, const xmlNode *element) {
    Role role = role_of(walk, element);
    if (g_hash_table_contains(walk->page_styles, sg_element_attribute(element, "style-name")) ||
        (role == PAGE_BREAK && is_switched_on(element)) ||
        (role == BREAK && strcmp(sg_element_attribute(element, "type"), "page") == 0))
        break_page(walk);
    if (role == TEXT)
        add_text(walk, sg_element_text(element));
    else if (role == SPACE || role == BREAK || role == HYPHEN)
        g_string_append_c(walk->text, role == HYPHEN ? '-' : ' ');
    else if (role == PARAGRAPH)
        walk_paragraph(walk, element);
    else if (role == TABLE && !walk->cells)
        walk_table(walk, element);
    else if (role == ROW && walk->is_in_data_table && !walk->cells)
        walk_row(walk, element);
    else if (role == CELL && walk->cells)
        walk_cell(walk, element);
    else if (role != HIDDEN)
        walk_children(walk, element);
}

static void walk_children(Walk *walk, const xmlNode *parent) {
    bool has_loose_text = walk->elements == open_document_elements && walk->open_paragraphs > 0;
    for (const xmlNode *node = parent->children; node; node = node->next) {
        if (node->type == XML_ELEMENT_NODE)
            walk_element(walk, node);
        else if (node->type == XML_TEXT_NODE && has_loose_text && node->content)
            add_text(walk, (const char *)node->content);
    }
}

/* NOLINTEND(misc-no-recursion) */

static void walk_part(const xmlNode *root, void *walk) {
    walk_children(walk, root);
    end_paragraph(walk);
}

static Walk walk_new(const Element *elements, SgDocumentWriter *writer) {
    return (Walk){elements, writer, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                  g_string_new(NULL), .page = 1};
}

static void walk_clear(Walk *walk) {
    g_hash_table_unref(walk->page_styles);
    g_string_free(walk->text, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

void sg_docx_read(SgPackage *package, const char *main_part, SgDocumentWriter *writer) {
    g_autofree char *language = sg_package_value(package, "word/styles.xml", "lang", "val");
    sg_document_set_language(writer, language);
    g_auto(Walk) walk = walk_new(docx_elements, writer);
    sg_package_visit(package, main_part, "body", walk_part, &walk);
    walk.page = 0;
    sg_package_visit(package, "word/footnotes.xml", "footnote", walk_part, &walk);
    sg_package_visit(package, "word/endnotes.xml", "endnote", walk_part, &walk);
    for (int i = 1; i <= MAX_HEADERS; i++) {
        g_autofree char *header = g_strdup_printf("word/header%d.xml", i);
        g_autofree char *footer = g_strdup_printf("word/footer%d.xml", i);
        sg_package_visit(package, header, "hdr", walk_part, &walk);
        sg_package_visit(package, footer, "ftr", walk_part, &walk);
    }
}

static void note_page_style(const xmlNode *style, void *names) {
    for (const xmlNode *node = style->children; node; node = node->next)
        if (node->type == XML_ELEMENT_NODE && *sg_element_attribute(style, "name") &&
            strcmp(sg_element_attribute(node, "break-before"), "page") == 0)
            g_hash_table_add(names, g_strdup(sg_element_attribute(style, "name")));
}

static void note_language(const xmlNode *style, void *writer) {
    const xmlNode *properties = sg_element_child(style, "text-properties");
    g_autofree char *tag = g_strjoin("-", sg_element_attribute(properties, "language"),
                                     sg_element_attribute(properties, "country"), NULL);
    sg_document_set_language(writer, tag);
}

void sg_open_document_read(SgPackage *package, SgDocumentWriter *writer) {
    g_auto(Walk) walk = walk_new(open_document_elements, writer);
    sg_package_visit(package, "styles.xml", "default-style", note_language, writer);
    sg_package_visit(package, "content.xml", "style", note_page_style, walk.page_styles);
    sg_package_visit(package, "content.xml", "body", walk_part, &walk);
    walk.page = 0;
    sg_package_visit(package, "styles.xml", "master-page", walk_part, &walk);
}
