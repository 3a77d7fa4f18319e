#include "export/csv_field.h"

#include <csv.h>
#include <stdbool.h>
#include <string.h>

static bool looks_like_formula(const char *text) {
    while (g_ascii_isspace(*text))
        text++;
    return *text == '=' || *text == '+' || *text == '-' || *text == '@';
}

/* Spreadsheets also split at semicolons and tabs, and readers trim spaces and skip empty lines. */
static bool needs_quotes(const char *text, size_t length) {
    return length == 0 || text[0] == ' ' || text[length - 1] == ' ' || strpbrk(text, "\",;\t\r\n");
}

void sg_append_csv_field(GString *out, const char *text) {
    g_autofree char *escaped = looks_like_formula(text) ? g_strconcat("'", text, NULL) : NULL;
    const char *field = escaped ? escaped : text;
    size_t length = strlen(field);
    if (!needs_quotes(field, length)) {
        g_string_append_len(out, field, (gssize)length);
        return;
    }
    size_t start = out->len;
    size_t room = 2 * length + 2;
    g_string_set_size(out, start + room);
    g_string_truncate(out, start + csv_write(out->str + start, room, field, length));
}
