/* Keywords, in several languages, that indicate a page's role in its URL, its title or a link to
 * it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    SG_ROLE_WORD_CATEGORY = 1 << 0,
    SG_ROLE_WORD_TAG = 1 << 1,
    SG_ROLE_WORD_AUTHOR = 1 << 2,
    SG_ROLE_WORD_INDEX = 1 << 3,      /* Names a page that lists others, such as "archive". */
    SG_ROLE_WORD_ATTACHMENT = 1 << 4, /* As a folder or a parameter. */
    SG_ROLE_WORD_FILE = 1 << 5,       /* As a wiki's namespace. */
    SG_ROLE_WORD_UTILITY = 1 << 6,
    SG_ROLE_WORD_PAGE = 1 << 7,    /* Stands before the number of a page. */
    SG_ROLE_WORD_OFFSET = 1 << 8,  /* A parameter that may count items or pages. */
    SG_ROLE_WORD_NEXT = 1 << 9,    /* "Next", "older". */
    SG_ROLE_WORD_FILLER = 1 << 10, /* Beside these: "page 2 of 9", "older posts". */
    SG_ROLE_WORD_PERIOD = 1 << 11, /* Of a parameter that holds a date. */
};

/* The SG_ROLE_WORD_* flags of a word in any letter case. "_" and " " count as "-". */
unsigned sg_role_word_flags(const char *word, size_t length);

/* Steps `text` to its next run of letters and returns the length of that, or 0 at the end. */
size_t sg_next_word(const char **text);
