/* Guesses the type of a table's cell from its text. */
#pragma once

#include <stdbool.h>

typedef enum {
    SG_CELL_EMPTY,
    SG_CELL_TEXT,
    SG_CELL_NUMBER, /* Also a share, an amount, a date, a time or a telephone number. */
    SG_CELL_EMAIL,
    SG_CELL_RELATIVE_PATH, /* a.html, docs/a */
    SG_CELL_HOST,          /* example.org, example.org/a, 192.0.2.7:8080 */
    SG_CELL_PATH,          /* /a */
    SG_CELL_URL,
} SgCellKind;

SgCellKind sg_cell_kind(const char *text);

static inline bool sg_is_address_kind(SgCellKind kind) {
    return kind >= SG_CELL_RELATIVE_PATH;
}

/* Whether the path of an address ends as that of a document, picture or script does. */
bool sg_has_file_extension(const char *address);
