/* Sixteen bytes at a time, for loops that mostly pass over ordinary text. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

/* Signed, so that bytes outside ASCII compare below the control characters. A comparison gives
 * a vector that is non-zero where it holds. */
typedef int8_t SgByteVector __attribute__((vector_size(16)));

static inline SgByteVector sg_byte_vector_load(const char *bytes) {
    SgByteVector vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

/* The place of the first byte that is not zero, or the vector's size. */
static inline size_t sg_byte_vector_first(SgByteVector vector) {
    uint64_t words[2];
    memcpy(words, &vector, sizeof words);
    return words[0]   ? (size_t)__builtin_ctzll(GUINT64_FROM_LE(words[0])) / 8
           : words[1] ? (size_t)__builtin_ctzll(GUINT64_FROM_LE(words[1])) / 8 + 8
                      : sizeof vector;
}
