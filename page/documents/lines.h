/* The lines of a printed page, and which of them continue a paragraph. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    float left, top, right, bottom;
} SgBox;

typedef struct {
    const char *text; /* Valid UTF-8, without spaces at its ends, and not empty. */
    SgBox box;
    /* sg_lines_analyse sets these. */
    bool continues;     /* It belongs to the paragraph of the line before it. */
    bool is_in_columns; /* It is in one of several columns of running text. */
} SgLine;

/* `lines` are in reading order. One of `full_width` is taken for full, whatever the others show. */
void sg_lines_analyse(SgLine *lines, size_t count, float full_width);

/* Appends the next line of a paragraph, and rejoins a word that was hyphenated between them. The
 * hyphen stays if `context` has the word with one. */
void sg_append_line(GString *paragraph, const char *line, const char *context);

bool sg_begins_in_lower_case(const char *text);
bool sg_ends_sentence(const char *text);

static inline float sg_box_height(SgBox box) {
    return box.bottom - box.top;
}

SgBox sg_box_union(SgBox a, SgBox b);
