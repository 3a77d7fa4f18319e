/* The index's tables, and the fingerprint that ties an index to its store. */
#pragma once

#include "graph/site.h"

/* One passage of one page. The entries of a page are adjacent and in order. Passages are numbered
 * by first occurrence, so a template that is repeated keeps its number. */
typedef struct {
    uint32_t page;
    uint32_t passage;
} SgPagePassage;

/* `passages` has the pages' text and `words` their folded words, both by passage number. `about`
 * has the array of SgPagePassage, and the text length of each page as uint32_t. `forms` maps a stem
 * to the other words of the site with that stem. */
#define SG_INDEX_SCHEMA                                                                            \
    "CREATE TABLE about (identity TEXT, occurrences BLOB, lengths BLOB);"                          \
    "CREATE TABLE languages (tag TEXT PRIMARY KEY, edition TEXT) WITHOUT ROWID;"                   \
    "CREATE TABLE passages (id INTEGER PRIMARY KEY, language TEXT, text BLOB);"                    \
    "CREATE TABLE forms (stem TEXT, word TEXT, PRIMARY KEY (stem, word)) WITHOUT ROWID;"           \
    "CREATE VIRTUAL TABLE words USING fts5(text, content='', detail=none, columnsize=0, "          \
    "tokenize=ascii);"

/* A new string that changes whenever the store file is replaced or modified, or the index format
 * changes. */
char *sg_index_fingerprint(const SgSite *site);
