/* Query expansion by relevance feedback: finds words that many relevant pages have, and few
 * others. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct SgQueryExpansion SgQueryExpansion;

SgQueryExpansion *sg_query_expansion_new(void);
void sg_query_expansion_free(SgQueryExpansion *expansion);

/* Counts the distinct words of a page. Returns true whenever the number of relevant pages has
 * doubled. */
bool sg_query_expansion_add(SgQueryExpansion *expansion, char **words, bool is_relevant);

/* A new list of the few best terms, the best first. */
GStrv sg_query_expansion_terms(const SgQueryExpansion *expansion);
