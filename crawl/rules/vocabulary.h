/* The words by which web software names its commands and views, in URLs and in the text of links.
 * A word is only ever one sign among several: articles use these words too. */
#pragma once

#include <stdbool.h>

typedef enum {
    SG_WORD_ACTION = 1 << 0,          /* It means nothing but an action: "log out". */
    SG_WORD_VERB = 1 << 1,            /* It may as well be a title: "edit", "vote". */
    SG_WORD_WEAK_VERB = 1 << 2,       /* An action only as a command's value: "add", "lock". */
    SG_WORD_BASKET = 1 << 3,          /* What things are added to. */
    SG_WORD_TOKEN = 1 << 4,           /* A parameter that guards an action against forgery. */
    SG_WORD_COMMAND = 1 << 5,         /* A parameter that says what to do: "action", "do". */
    SG_WORD_SUBJECT = 1 << 6,         /* A parameter that says what to show: "title", "id". */
    SG_WORD_ARTICLES = 1 << 7,        /* A folder whose entries are named by their titles. */
    SG_WORD_MANUAL = 1 << 8,          /* A folder in which that holds at any depth. */
    SG_WORD_TOOL = 1 << 9,            /* A view of a page: "history", "diff". */
    SG_WORD_ACCOUNT = 1 << 10,        /* A view of the visitor: "login", "cart". */
    SG_WORD_SEARCH = 1 << 11,         /* A search, or the parameter with its terms. */
    SG_WORD_PRINT = 1 << 12,          /* The same page for another medium. */
    SG_WORD_ARRANGEMENT = 1 << 13,    /* A parameter that sorts or lays out a list. */
    SG_WORD_PAGER = 1 << 14,          /* What precedes the number of a list's page. */
    SG_WORD_PAGER_LABEL = 1 << 15,    /* A word on the link to it: "next", "older". */
    SG_WORD_TOOL_PARAMETER = 1 << 16, /* A parameter that only tools have: "oldid". */
    SG_WORD_TOOL_COMMAND = 1 << 17,   /* A view only as a command's value: "info", "index". */
    SG_WORD_RECORD = 1 << 18,         /* What a verb acts on. */
} SgWordTraits;

/* The traits of a phrase, whatever its letter case and punctuation: "Add to cart", "add_to_cart".
 * A script's extension does not count. */
unsigned sg_phrase_traits(const char *phrase);

/* Those of its first word, and of its last. A capital inside a word starts another. */
unsigned sg_first_word_traits(const char *phrase);
unsigned sg_last_word_traits(const char *phrase);

/* Whether a title or heading says that there is no such page. It must be valid UTF-8. */
bool sg_says_not_found(const char *text);
