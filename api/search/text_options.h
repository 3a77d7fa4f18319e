/* The options of the commands that read the text of pages. */
#pragma once

#include "base/option.h"
#include "graph/site.h"

typedef struct {
    char *patterns; /* The path of a patterns file, or NULL. */
    char *language; /* Of all pages; NULL for each page's own. */
} SgTextOptions;

extern const SgOptionType sg_language_option; /* char * */
/* SgPatterns *. The file is read at once, so that a mistake in it is reported before the crawl. */
extern const SgOptionType sg_patterns_option;

/* --patterns and --language, both for an SgTextOptions. */
extern const SgOptionGroup sg_patterns_group;
extern const SgOptionGroup sg_language_group;

/* Fails if the store has the source of no page, since an empty result would then mislead. */
bool sg_require_text(SgSite *site, GError **error);
