#include "page/documents/spreadsheet.h"

#include <math.h>
#include <string.h>

enum { MAX_COLUMNS = 256, SECONDS_PER_DAY = 86400 };

/* The days from day 0 of Excel's two calendars to 1970. */
enum { EPOCH_1900 = 25569, EPOCH_1904 = 24107, LAST_DAY = 2958465 };

typedef struct {
    SgPackage *package;
    SgDocumentWriter *writer;
    GPtrArray *strings;       /* The shared ones, by number. */
    GHashTable *date_formats; /* The numbers of the workbook's own. */
    GArray *is_date_style;    /* Of bool. */
    GHashTable *parts;        /* Their names, by the id of the relationship. */
    int epoch;
    unsigned sheets;
} Workbook;

/* A string is one `t`, or runs that each have one. */
static char *text_of(const xmlNode *string) {
    GString *text = g_string_new(sg_element_text(sg_element_child(string, "t")));
    for (const xmlNode *run = string ? string->children : NULL; run; run = run->next)
        if (sg_element_is(run, "r"))
            g_string_append(text, sg_element_text(sg_element_child(run, "t")));
    g_string_replace(text, "_x000D_", "", 0);
    return g_string_free(text, FALSE);
}

static void add_string(const xmlNode *string, void *strings) {
    g_ptr_array_add(strings, text_of(string));
}

/* A format is for dates if it has a day or a year outside its quotes and brackets. */
static void note_format(const xmlNode *format, void *date_formats) {
    if (g_regex_match_simple("^(?:\"[^\"]*\"|\\[[^]]*]|\\\\.|[^\"[\\\\dy])*+[dy]",
                             sg_element_attribute(format, "formatCode"), G_REGEX_CASELESS, 0))
        g_hash_table_add(date_formats, GUINT_TO_POINTER(sg_leading_number(
                                           sg_element_attribute(format, "numFmtId"))));
}

static void note_styles(const xmlNode *styles, void *data) {
    Workbook *workbook = data;
    for (const xmlNode *style = styles->children; style; style = style->next) {
        if (!sg_element_is(style, "xf"))
            continue;
        unsigned format = sg_leading_number(sg_element_attribute(style, "numFmtId"));
        bool is_built_in = (format >= 14 && format <= 17) || format == 22; /* ECMA-376, 18.8.30 */
        bool is_date =
            is_built_in || g_hash_table_contains(workbook->date_formats, GUINT_TO_POINTER(format));
        g_array_append_val(workbook->is_date_style, is_date);
    }
}

static void note_part(const xmlNode *relationship, void *parts) {
    const char *target = sg_element_attribute(relationship, "Target");
    g_hash_table_insert(parts, g_strdup(sg_element_attribute(relationship, "Id")),
                        *target == '/' ? g_strdup(target + 1) : g_strconcat("xl/", target, NULL));
}

static char *format_number(const Workbook *workbook, double number, unsigned style) {
    bool is_date =
        style < workbook->is_date_style->len && g_array_index(workbook->is_date_style, bool, style);
    if (is_date && number >= 1 && number <= LAST_DAY - (EPOCH_1900 - EPOCH_1904)) {
        int64_t seconds = llround((number - workbook->epoch) * SECONDS_PER_DAY);
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
        return g_date_time_format(time, seconds % SECONDS_PER_DAY ? "%F %R" : "%F");
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.15g", number));
}

static char *value_of(const Workbook *workbook, const xmlNode *cell) {
    const char *type = sg_element_attribute(cell, "t");
    const char *value = sg_element_text(sg_element_child(cell, "v"));
    if (strcmp(type, "inlineStr") == 0)
        return text_of(sg_element_child(cell, "is"));
    if (!*value)
        return g_strdup("");
    if (strcmp(type, "s") == 0) {
        unsigned index = sg_leading_number(value);
        return g_strdup(index < workbook->strings->len ? workbook->strings->pdata[index] : "");
    }
    if (strcmp(type, "b") == 0)
        return g_strdup(*value == '1' ? "TRUE" : "FALSE");
    if (*type && strcmp(type, "n") != 0)
        return g_strdup(value);
    return format_number(workbook, g_ascii_strtod(value, NULL),
                         sg_leading_number(sg_element_attribute(cell, "s")));
}

/* From a reference such as "AB12", counted from 1; 0 without one. */
static unsigned column_of(const char *reference) {
    unsigned column = 0;
    for (; g_ascii_isupper(*reference) && column <= MAX_COLUMNS; reference++)
        column = column * 26 + (unsigned)(*reference - 'A') + 1;
    return MIN(column, MAX_COLUMNS);
}

static void read_row(const xmlNode *row, void *data) {
    const Workbook *workbook = data;
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    for (const xmlNode *cell = row->children; cell; cell = cell->next) {
        if (!sg_element_is(cell, "c"))
            continue;
        for (unsigned column = column_of(sg_element_attribute(cell, "r")); cells->len + 1 < column;)
            g_ptr_array_add(cells, g_strdup(""));
        g_ptr_array_add(cells, value_of(workbook, cell));
    }
    sg_document_add_row(workbook->writer, cells, false);
}

static void read_sheet(const xmlNode *sheet, void *data) {
    Workbook *workbook = data;
    const char *part = g_hash_table_lookup(workbook->parts, sg_element_attribute(sheet, "id"));
    sg_document_set_page(workbook->writer, ++workbook->sheets);
    if (part)
        sg_package_visit(workbook->package, part, "row", read_row, workbook);
    sg_document_end_table(workbook->writer);
}

void sg_xlsx_read(SgPackage *package, SgDocumentWriter *writer) {
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) date_formats = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) is_date_style = g_array_new(FALSE, FALSE, sizeof(bool));
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *calendar =
        sg_package_value(package, "xl/workbook.xml", "workbookPr", "date1904");
    bool is_1904 = calendar && strchr("1t", *calendar);
    Workbook workbook = {package,
                         writer,
                         strings,
                         date_formats,
                         is_date_style,
                         parts,
                         .epoch = is_1904 ? EPOCH_1904 : EPOCH_1900};
    sg_package_visit(package, "xl/sharedStrings.xml", "si", add_string, strings);
    sg_package_visit(package, "xl/styles.xml", "numFmt", note_format, date_formats);
    sg_package_visit(package, "xl/styles.xml", "cellXfs", note_styles, &workbook);
    sg_package_visit(package, "xl/_rels/workbook.xml.rels", "Relationship", note_part, parts);
    sg_package_visit(package, "xl/workbook.xml", "sheet", read_sheet, &workbook);
}
