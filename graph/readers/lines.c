#include "graph/readers/lines.h"

#include "base/error.h"
#include "page/html/encoding.h"

#include <string.h>

enum { MAX_LINE_MIB = 64, CHECKED_LENGTH = 1 << 16 };

SgLines sg_lines_begin(SgInput *input) {
    return (SgLines){.input = input, .text = g_string_new(NULL)};
}

void sg_lines_clear(SgLines *lines) {
    g_string_free(lines->text, TRUE);
    g_clear_error(&lines->error);
}

void sg_fail_at_line(GError **error, const char *file, size_t line, const char *format,
                     va_list arguments) {
    if (*error)
        return;
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    g_autofree char *valid = g_utf8_make_valid(cause, -1); /* A quotation may be cut anywhere. */
    sg_fail(error, "%s:%zu: %s", file, line, valid);
}

bool sg_lines_fail(SgLines *lines, size_t number, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sg_fail_at_line(&lines->error, lines->input->name, number, format, arguments);
    va_end(arguments);
    return false;
}

/* Checking all the whole lines of `span` at once is far faster than checking each. */
static bool begins_with_plain_line(SgLines *lines, SgSpan span) {
    if (lines->input->offset >= lines->checked_end) {
        size_t length = MIN(span.length, CHECKED_LENGTH);
        const char *last = memrchr(span.bytes, '\n', length);
        length = last ? (size_t)(last + 1 - span.bytes) : length;
        lines->checked_end = lines->input->offset + length;
        lines->is_plain = last && !memchr(span.bytes, '\r', length) &&
                          !memchr(span.bytes, '\0', length) && sg_is_utf8(span.bytes, length);
    }
    return lines->is_plain;
}

static bool read_any_line(SgLines *lines, SgSpan span) {
    SgInput *input = lines->input;
    GString *text = lines->text;
    for (bool continues = true; continues;) {
        size_t length = strcspn(span.bytes, "\r\n");
        if (text->len + length > (size_t)MAX_LINE_MIB << 20)
            return sg_lines_fail(lines, lines->number,
                                 "this line is longer than the limit of %d MiB", MAX_LINE_MIB);
        g_string_append_len(text, span.bytes, (gssize)length);
        sg_input_skip(input, length);
        continues = length > 0 && length == span.length;
        span = sg_input_peek(input, 2);
    }
    if ((span.length > 0 && !span.bytes[0]) || !sg_is_utf8(text->str, text->len))
        return sg_lines_fail(lines, lines->number,
                             "this line is not UTF-8; save the file as UTF-8 text");
    sg_input_skip(input, span.bytes[0] == '\r' && span.bytes[1] == '\n' ? 2 : MIN(span.length, 1));
    return true;
}

bool sg_lines_next(SgLines *lines) {
    SgSpan span = sg_input_peek(lines->input, 1);
    if (lines->error || span.length == 0)
        return false;
    lines->number++;
    g_string_truncate(lines->text, 0);
    if (!begins_with_plain_line(lines, span))
        return read_any_line(lines, span);
    size_t length = (size_t)((const char *)memchr(span.bytes, '\n', span.length) - span.bytes);
    g_string_append_len(lines->text, span.bytes, (gssize)length);
    sg_input_skip(lines->input, length + 1);
    return true;
}

bool sg_lines_end(SgLines *lines, GError **error) {
    if (!lines->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&lines->error));
    return false;
}
