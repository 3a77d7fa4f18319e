/* Query expansion by relevance feedback: finds words that many relevant pages have, and few
 * others. */
#pragma once

#include "page/text.h"

/* A folded word, with hashes of the words on each side of its first use on a page. */
typedef struct {
    char *word;
    uint32_t before;
    uint32_t after;
} SgWordUse;

/* A new array of SgWordUse: the distinct words of `prose` that could expand a query. */
GArray *sg_expansion_candidates(const SgText *prose, bool (*is_query_word)(void *, const char *),
                                void *data);

typedef struct SgQueryExpansion SgQueryExpansion;

SgQueryExpansion *sg_query_expansion_new(void);
void sg_query_expansion_free(SgQueryExpansion *expansion);

/* Counts the candidates of a page. Returns true whenever the number of relevant pages has
 * doubled. */
bool sg_query_expansion_add(SgQueryExpansion *expansion, const GArray *uses, bool is_relevant);

/* A new list of the few best terms, the best first. */
GStrv sg_query_expansion_terms(const SgQueryExpansion *expansion);
