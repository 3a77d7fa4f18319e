#include "export/table_printer.h"

#include "base/large_array.h"
#include "export/aligned_table.h"
#include "export/csv_field.h"
#include "export/text.h"

#include <jansson.h>
#include <string.h>

const char *const sg_table_format_names[] = {"table", "csv", "json", NULL};

/* How a format writes the cells that are not numbers. */
typedef struct {
    void (*append_text)(GString *out, const char *text);
    const char *null;
    bool to_terminal;
} CellSyntax;

static void append_cell(GString *out, const SgColumn *column, size_t row,
                        const CellSyntax *syntax) {
    if (sg_column_is_null(column, row)) {
        g_string_append(out, syntax->null);
    } else if (column->type != SG_TEXT) {
        sg_append_scalar(out, column->type, column->cells[row]);
    } else if (syntax->to_terminal) {
        g_autoptr(GString) printable = g_string_new(NULL);
        sg_append_printable(printable, column->cells[row].text);
        syntax->append_text(out, printable->str);
    } else {
        syntax->append_text(out, column->cells[row].text);
    }
}

/* The texts of a column, such as the targets of links, may lie all over a large site's memory. */
G_ALWAYS_INLINE static inline void prefetch_texts(const SgTable *table, size_t row) {
    for (size_t i = 0; row < table->row_count && i < table->columns->len; i++)
        if (sg_table_at(table, i)->type == SG_TEXT)
            __builtin_prefetch(sg_table_at(table, i)->cells[row].text);
}

static void print_csv(const SgTable *table, bool is_first, bool to_terminal, FILE *stream) {
    size_t column_count = table->columns->len;
    /* A lone empty field would be an empty line, which readers skip. */
    CellSyntax syntax = {sg_append_csv_field, column_count == 1 ? "\"\"" : "", to_terminal};
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t i = 0; is_first && i < column_count; i++) {
        sg_append_csv_field(out, sg_table_at(table, i)->name);
        g_string_append_c(out, i + 1 < column_count ? ',' : '\n');
    }
    for (size_t row = 0; row < table->row_count; row++) {
        prefetch_texts(table, row + SG_PREFETCH_AHEAD);
        for (size_t i = 0; i < column_count; i++) {
            append_cell(out, sg_table_at(table, i), row, &syntax);
            g_string_append_c(out, i + 1 < column_count ? ',' : '\n');
        }
        sg_flush_if_full(out, stream);
    }
    sg_flush(out, stream);
}

static int append_json_piece(const char *piece, size_t length, void *out) {
    g_string_append_len(out, piece, (gssize)length);
    return 0;
}

static bool needs_json_escapes(const char *text, size_t length) {
    unsigned char found = 0;
    for (size_t i = 0; i < length; i++)
        found |= ((unsigned char)text[i] < ' ') | (text[i] == '"') | (text[i] == '\\');
    return found;
}

/* Jansson would take most of the time of a long table, so it gets only the texts that need it. */
static void append_json_string(GString *out, const char *text) {
    size_t length = strlen(text);
    if (!needs_json_escapes(text, length)) {
        g_string_append_c(out, '"');
        g_string_append_len(out, text, (gssize)length);
        g_string_append_c(out, '"');
        return;
    }
    json_t *string = json_string_nocheck(text);
    json_dump_callback(string, append_json_piece, out, JSON_ENCODE_ANY);
    json_decref(string);
}

/* What stands before each column's value in an object. */
static GStrv json_keys(const SgTable *table) {
    GStrv keys = g_new0(char *, table->columns->len + 1);
    for (size_t i = 0; i < table->columns->len; i++) {
        GString *key = g_string_new(i > 0 ? ", " : "");
        append_json_string(key, sg_table_at(table, i)->name);
        keys[i] = g_string_free(g_string_append(key, ": "), FALSE);
    }
    return keys;
}

static void print_json(const SgTable *table, bool is_first, bool to_terminal, FILE *stream) {
    CellSyntax syntax = {append_json_string, "null", to_terminal};
    g_auto(GStrv) keys = json_keys(table);
    g_autoptr(GString) out = g_string_new(is_first ? "[" : "");
    for (size_t row = 0; row < table->row_count; row++) {
        prefetch_texts(table, row + SG_PREFETCH_AHEAD);
        g_string_append(out, row > 0 || !is_first ? ",\n  {" : "\n  {");
        for (size_t i = 0; keys[i]; i++) {
            g_string_append(out, keys[i]);
            append_cell(out, sg_table_at(table, i), row, &syntax);
        }
        g_string_append_c(out, '}');
        sg_flush_if_full(out, stream);
    }
    sg_flush(out, stream);
}

void sg_table_source_print(const SgTableSource *source, const SgPrintOptions *options,
                           FILE *stream) {
    if (options->format == SG_FORMAT_TABLE) {
        sg_aligned_table_print(source, options, stream);
        return;
    }
    enum { PARTS_PER_WRITE_BACK = 16 };
    bool is_json = options->format == SG_FORMAT_JSON;
    for (size_t i = 0; i < sg_table_source_part_count(source) && !ferror(stream); i++) {
        g_autoptr(SgTable) part = sg_table_source_part(source, i);
        (is_json ? print_json : print_csv)(part, i == 0, options->styled, stream);
        if ((i + 1) % PARTS_PER_WRITE_BACK == 0)
            sg_start_write_back(stream);
    }
    if (is_json)
        (void)fputs(source->row_count > 0 ? "\n]\n" : "]\n", stream);
}

void sg_table_print(const SgTable *table, const SgPrintOptions *options, FILE *stream) {
    SgTableSource source = sg_table_source_of(table);
    sg_table_source_print(&source, options, stream);
}
