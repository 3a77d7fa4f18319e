/* Finds the terms that mark the relevant pages: words that many of them have, and few others. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct SgQueryExpansion SgQueryExpansion;

SgQueryExpansion *sg_query_expansion_new(void);
void sg_query_expansion_free(SgQueryExpansion *expansion);

/* Counts the distinct words of a page. True each time that the relevant pages have doubled. */
bool sg_query_expansion_add(SgQueryExpansion *expansion, char **words, bool is_relevant);

/* A few new strings, the most telling first. */
GStrv sg_query_expansion_terms(const SgQueryExpansion *expansion);
