/* The lines of a text, whatever their endings. */
#pragma once

#include "graph/readers/input.h"

typedef struct {
    SgInput *input;
    GString *text; /* The current line, without its ending. */
    size_t number;
    GError *error;

    uint64_t checked_end; /* The offset up to which `is_plain` is known. */
    bool is_plain;        /* Those lines are UTF-8, and have no NUL and no carriage return. */
} SgLines;

SgLines sg_lines_begin(SgInput *input);
void sg_lines_clear(SgLines *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgLines, sg_lines_clear)

/* False at the end, and after an error, such as a line that is too long or not UTF-8. */
bool sg_lines_next(SgLines *lines);

/* Where the spaces and tabs at `text` end. strspn takes longer to start than this to finish. */
static inline char *sg_after_blanks(const char *text) {
    while (*text == ' ' || *text == '\t')
        text++;
    return (char *)text;
}

/* Sets `error` to "FILE:LINE: message", unless it is set already. */
void sg_fail_at_line(GError **error, const char *file, size_t line, const char *format,
                     va_list arguments) G_GNUC_PRINTF(4, 0);

/* The same for the error of `lines`. Returns false. */
bool sg_lines_fail(SgLines *lines, size_t number, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* False if there was an error, which moves to `error`. */
bool sg_lines_end(SgLines *lines, GError **error);
