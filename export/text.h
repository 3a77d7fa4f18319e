/* What all the writers share: numbers as text in any locale, and output in large blocks. */
#pragma once

#include "graph/table.h"

#include <stdio.h>

enum { SG_MAX_INTEGER_LENGTH = 20 };

/* Writes at most SG_MAX_INTEGER_LENGTH bytes and no NUL, and returns their end. */
char *sg_put_integer(char *out, int64_t value);

void sg_append_integer(GString *out, int64_t value);

/* `format` is one conversion of printf, such as "%.3f", that gives at most 38 bytes. */
void sg_append_real(GString *out, const char *format, double value);

/* A number, `true` or `false`. A real gets the fewest digits that read back as the same value. */
void sg_append_scalar(GString *out, SgType type, SgCell cell);

/* Appends `text` without control characters and bidirectional overrides. */
void sg_append_printable(GString *out, const char *text);

/* Writes `out` to `stream` and empties it: always, or only once it is worth a system call. */
void sg_flush(GString *out, FILE *stream);
void sg_flush_if_full(GString *out, FILE *stream);

/* Has the system begin to put on disk what a file holds so far, which shortens the final fsync. */
void sg_start_write_back(FILE *stream);
