/* Tells a site's search forms from its other forms, and fills them in. */
#pragma once

#include "crawl/discover/form_words.h"
#include "page/forms.h"

typedef struct {
    const SgFormWords *words;
    const char *url;  /* Of the page. */
    bool is_relevant; /* The page. */
    char **plain_queries;
    bool may_post;
    bool (*has_query_term)(void *data, const char *text);
    void *data;
} SgFormSearch;

typedef struct {
    char *address;
    char *form; /* The fields to POST; NULL for a GET. */
    char *url;  /* Its URL in a store: the address, with the fields as its query. */
} SgSiteQuery;

typedef struct {
    char *key; /* The same for this form on any page of its site. */
    char *field_name;
    char *objection;    /* Why it is not to be sent, as in "it has no search field"; or NULL. */
    GPtrArray *queries; /* Of SgSiteQuery. */
    bool has_relevant_option; /* It is a drop-down that offers a term of the query. */
    unsigned score;           /* Of its search field. */
} SgFormVerdict;

/* A new SgFormVerdict for each of the `forms` of a page that has something to fill in, the
 * likeliest search form first. A form that wraps the page has one for each of its parts. */
GPtrArray *sg_judge_forms(const GPtrArray *forms, const SgFormSearch *search);
