/* Tells a site's search form from its other forms, and fills it in. */
#pragma once

#include "page/forms.h"

/* Compiled regular expressions for the words that show a form's purpose, in many languages. */
typedef struct SgFormPatterns SgFormPatterns;

SgFormPatterns *sg_form_patterns_new(void);
void sg_form_patterns_free(SgFormPatterns *patterns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgFormPatterns, sg_form_patterns_free)

typedef struct {
    char *address;
    char *form; /* The fields to POST; NULL for a GET. */
    char *url;  /* Its URL in a store: the address, with all fields as its query. */
} SgSiteQuery;

/* A new SgSiteQuery for each of `plain_queries`, by the best search form among the `forms` of the
 * page at `url`. NULL without a form or a wording, and empty if it is a POST that may not be sent.
 * A form counts only if it is sent to the page's own site, and if nothing in it suggests another
 * purpose. */
GPtrArray *sg_site_queries(const SgFormPatterns *patterns, const GPtrArray *forms, const char *url,
                           char **plain_queries, bool may_post);
