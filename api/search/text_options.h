/* The options of everything that reads what pages say. */
#pragma once

#include "base/option.h"
#include "graph/site.h"

typedef struct {
    char *patterns; /* The path of a patterns file, or NULL. */
    char *language; /* Of pages that name none; NULL is English. */
} SgTextOptions;

extern const SgOptionType sg_language_option; /* char * */
/* SgPatterns *. The file is read at once, so that a slip in it shows before a crawl, not after. */
extern const SgOptionType sg_patterns_option;

/* --patterns and --language, both for an SgTextOptions. */
extern const SgOptionGroup sg_patterns_group;
extern const SgOptionGroup sg_language_group;

/* Fails for a site without the source of any page, where finding nothing would mislead. */
bool sg_require_text(SgSite *site, GError **error);
