/* Tells a site's search form from its other forms, and fills it in. */
#pragma once

#include "page/forms.h"

/* The words that give away what a form is for, in many languages. */
typedef struct SgFormCues SgFormCues;

SgFormCues *sg_form_cues_new(void);
void sg_form_cues_free(SgFormCues *cues);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgFormCues, sg_form_cues_free)

typedef struct {
    char *address;
    char *form; /* The fields to POST; NULL for a GET. */
    char *url;  /* What stands for it in a store: the address, with all fields as its query. */
} SgSiteQuery;

/* A new SgSiteQuery for each of `wordings`, by the best search form among the `forms` of the page
 * at `url`. NULL without a form or a wording, and empty if it is a POST that may not be sent. A
 * form counts only if it is sent to the page's own site, and if nothing in it suggests another
 * purpose. */
GPtrArray *sg_site_queries(const SgFormCues *cues, const GPtrArray *forms, const char *url,
                           char **wordings, bool may_post);

/* Whether a link on the page of results at `url`, which is their `number`th, leads to the next. */
bool sg_is_next_results(const char *url, unsigned number, const char *target, const char *anchor);

/* Whether `target` shows the results at `url` once more: from another page on, or sorted otherwise.
 */
bool sg_is_other_view(const char *url, const char *target);
