#include "export/text.h"

#include <fcntl.h>
#include <string.h>

enum { BLOCK_SIZE = 1 << 16 };

/* printf would take most of the time of writing an edge list. */
char *sg_put_integer(char *out, int64_t value) {
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    if (value < 0)
        *out++ = '-';
    char *end = out + 1;
    for (uint64_t rest = magnitude; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > out; magnitude /= 10)
        *--digit = (char)('0' + magnitude % 10);
    return end;
}

void sg_append_integer(GString *out, int64_t value) {
    char digits[SG_MAX_INTEGER_LENGTH];
    g_string_append_len(out, digits, sg_put_integer(digits, value) - digits);
}

void sg_append_real(GString *out, const char *format, double value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, g_ascii_formatd(digits, sizeof digits, format, value));
}

static void append_exact_real(GString *out, double value) {
    static const char *const shorter_formats[] = {"%.15g", "%.16g"};
    size_t start = out->len;
    for (size_t i = 0; i < G_N_ELEMENTS(shorter_formats); i++) {
        sg_append_real(out, shorter_formats[i], value);
        if (g_ascii_strtod(out->str + start, NULL) == value)
            return;
        g_string_truncate(out, start);
    }
    sg_append_real(out, "%.17g", value);
}

void sg_append_scalar(GString *out, SgType type, SgCell cell) {
    if (type == SG_REAL)
        append_exact_real(out, cell.real);
    else if (type == SG_BOOLEAN)
        g_string_append(out, cell.integer ? "true" : "false");
    else
        sg_append_integer(out, cell.integer);
}

static gunichar printable(gunichar character) {
    bool separates = (character >= '\t' && character <= '\r') || character == 0x85 ||
                     character == 0x2028 || character == 0x2029;
    bool reorders = (character >= 0x202A && character <= 0x202E) ||
                    (character >= 0x2066 && character <= 0x2069);
    if (separates)
        return ' ';
    bool is_noncharacter = character == 0xFFFE || character == 0xFFFF;
    return reorders || is_noncharacter || g_unichar_iscntrl(character) ? 0xFFFD : character;
}

void sg_append_printable(GString *out, const char *text) {
    for (;;) {
        const char *end = text;
        while (*end >= ' ' && *end <= '~')
            end++;
        g_string_append_len(out, text, end - text);
        if (!*end)
            return;
        g_string_append_unichar(out, printable(g_utf8_get_char(end)));
        text = g_utf8_next_char(end);
    }
}

void sg_flush(GString *out, FILE *stream) {
    (void)fwrite(out->str, 1, out->len, stream);
    g_string_truncate(out, 0);
}

void sg_flush_if_full(GString *out, FILE *stream) {
    if (out->len >= BLOCK_SIZE)
        sg_flush(out, stream);
}

void sg_start_write_back(FILE *stream) {
    (void)sync_file_range(fileno(stream), 0, 0, SYNC_FILE_RANGE_WRITE);
}
