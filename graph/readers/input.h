/* An input file, read sequentially in constant memory, and decompressed if it is gzip. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Why reading stopped before the end of the file. */
typedef enum { SG_INPUT_OK, SG_INPUT_TRUNCATED, SG_INPUT_DAMAGED } SgInputFault;

typedef struct {
    char *name;
    uint64_t offset; /* Of the next byte, once unpacked. */
    SgInputFault fault;
    bool was_recoded;

    FILE *file;
    struct SgGunzip *gunzip; /* NULL for a plain file. */
    GString *buffer;
    size_t used;
    bool ended;
} SgInput;

typedef struct {
    const char *bytes; /* Followed by a NUL. */
    size_t length;
} SgSpan;

SgInput *sg_input_open(const char *path, GError **error);

/* Takes over `file`. */
SgInput *sg_input_new(FILE *file, const char *name);
void sg_input_free(SgInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgInput, sg_input_free)

/* The part of sg_input_peek that reads. */
void sg_input_fill(SgInput *input, size_t min_length);

/* The next bytes, until the next peek or read. Fewer than `min_length` only at the end. */
static inline SgSpan sg_input_peek(SgInput *input, size_t min_length) {
    if (input->buffer->len - input->used < min_length)
        sg_input_fill(input, min_length);
    return (SgSpan){input->buffer->str + input->used, input->buffer->len - input->used};
}

/* Passes over `length` bytes that were peeked. */
static inline void sg_input_skip(SgInput *input, size_t length) {
    input->used += length;
    input->offset += length;
}

bool sg_input_starts_with(SgInput *input, const char *text);

/* Appends up to `length` bytes to `out`, or drops them if that is NULL. Returns how many. */
uint64_t sg_input_read(SgInput *input, uint64_t length, GString *out);

/* Reads up to the next `mark`, and appends at most `limit` of those bytes to `out`, which may be
 * NULL. False if the input ends first. */
bool sg_input_read_until(SgInput *input, const char *mark, GString *out, size_t limit);

/* After an error in a gzip file, resumes at its next member. False if there is none. */
bool sg_input_recover(SgInput *input);

/* Drops a byte order mark, and turns what follows into UTF-8 if the mark says that it is not. */
void sg_input_begin_text(SgInput *input);

/* Fails if the file was truncated or damaged. */
bool sg_input_check(const SgInput *input, GError **error);
