/* The tokeniser for expressions. It accepts the curly quotes and special spaces of word
 * processors. */
#pragma once

#include "search/pattern/expression.h"

typedef enum {
    SG_TOKEN_END,
    SG_TOKEN_OPEN,
    SG_TOKEN_CLOSE,
    SG_TOKEN_AND,
    SG_TOKEN_OR,
    SG_TOKEN_NOT,
    SG_TOKEN_NEAR,
    SG_TOKEN_FIELD,
    SG_TOKEN_WORDS,
    SG_TOKEN_REGEX,
    SG_TOKEN_ENTITY,
} SgTokenKind;

typedef struct {
    SgTokenKind kind;
    const char *start, *end;
    const char *from, *to; /* Its content, without quotes, slashes or "=". */
    bool is_exact;
    uint32_t distance;
    SgPageField field;
} SgToken;

typedef struct {
    const char *line; /* Valid UTF-8. Errors count their columns from here. */
    SgToken token;    /* The next one begins at its end, or later. */
    GError **error;
} SgTokens;

bool sg_tokens_advance(SgTokens *tokens);

/* Sets the error, with the column of `at` as its SgErrorLocation, and returns false. */
bool sg_tokens_fail(const SgTokens *tokens, const char *at, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Skips white space of all kinds, and invisible characters. */
const char *sg_skip_blanks(const char *at);
