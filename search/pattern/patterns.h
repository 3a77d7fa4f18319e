/* Named expressions, ready for matching: the lines of a patterns file, or one query. */
#pragma once

#include "page/text.h"
#include "search/pattern/expression.h"

typedef struct {
    char *name;
    char *origin; /* For messages: "FILE:LINE: pattern 'NAME'", or "the query". */
    SgExpression *expression;
    GPtrArray *conditions;    /* Of SgExpression: the leaves of its tree of AND, OR and NOT. */
    unsigned fields;          /* The bit `1 << field` for each SgPageField that it names. */
    bool has_regex_or_entity; /* So it may match a text that has none of its words. */
} SgPattern;

/* Threads may share it. */
typedef struct {
    GPtrArray *items;        /* Of SgPattern, in the order written. */
    GPtrArray *terms;        /* Of SgTerm, by number. */
    GArray *pattern_of_term; /* Of uint32_t. */
    uint32_t expression_count;
    unsigned fields;
    SgEntityTypes entities;
} SgPatterns;

/* From lines of `name: expression`. A syntax error begins with "PATH:LINE:COLUMN: ", and has an
 * SgErrorLocation. */
SgPatterns *sg_patterns_read(const char *path, GError **error);
/* Those of several files, in a NULL-ended list. Of two with one name, the earlier file's counts. */
SgPatterns *sg_patterns_read_all(const char *const *paths, GError **error);
/* The same from NULL-ended lines of valid UTF-8, where `origin` stands for the path. */
SgPatterns *sg_patterns_parse(const char *const *lines, const char *origin, GError **error);

/* One pattern, named "query". If `wanted` is not NULL, entity types that are joined to the rest by
 * AND or OR are moved from the query to `wanted`. That may leave no pattern at all. */
SgPatterns *sg_patterns_of_query(const char *query, SgEntityTypes *wanted, GError **error);

void sg_patterns_free(SgPatterns *patterns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgPatterns, sg_patterns_free)

static inline const SgPattern *sg_pattern_at(const SgPatterns *patterns, size_t index) {
    return g_ptr_array_index(patterns->items, index);
}

/* What sg_text_read must keep of a page for these patterns. */
SgTextDetail sg_patterns_detail(const SgPatterns *patterns);
