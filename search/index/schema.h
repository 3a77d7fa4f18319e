/* What the index's builder and reader share: its tables, and the store that it is of. */
#pragma once

#include "graph/site.h"

/* A passage of a page. Those of one page stand together, in order. Passages are numbered as they
 * first occur, and a menu that recurs keeps its number. */
typedef struct {
    uint32_t page;
    uint32_t passage;
} SgOccurrence;

/* `passages` has the pages' text, and `words` their folded words, both by passage number.
 * `about` has every SgOccurrence, and each page's bytes of text as uint32_t.
 * `forms` leads from a stem to the other words of the site that have it. */
#define SG_INDEX_SCHEMA                                                                            \
    "CREATE TABLE about (identity TEXT, occurrences BLOB, lengths BLOB);"                          \
    "CREATE TABLE languages (tag TEXT PRIMARY KEY, edition TEXT) WITHOUT ROWID;"                   \
    "CREATE TABLE passages (id INTEGER PRIMARY KEY, language TEXT, text BLOB);"                    \
    "CREATE TABLE forms (stem TEXT, word TEXT, PRIMARY KEY (stem, word)) WITHOUT ROWID;"           \
    "CREATE VIRTUAL TABLE words USING fts5(text, content='', detail=none, columnsize=0, "          \
    "tokenize=ascii);"

/* A new text that differs for any other file than the open store, after any change to it, and for
 * any other version of the index. */
char *sg_index_identity(const SgSite *site);
