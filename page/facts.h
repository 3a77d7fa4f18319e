/* What the audit asks of a page's markup, beyond its links and text. */
#pragma once

#include "page/references.h"

/* A resource or a language version that a page names. */
typedef struct {
    const char *url; /* Resolved, and without the made-up origin of a folder. */
    const char *written;
    const char *language; /* Of an alternate. */
    SgReferenceType type;
    bool is_candidate; /* These two are as in SgReference. */
    bool is_in_css;
    bool shares_element; /* The use before it is in the same element. */
    bool lacks_alt;
} SgUse;

/* Texts are squeezed, and NULL if the page has none. All is zero for a page that was not read. */
typedef struct {
    bool is_read;
    bool upgrades_requests; /* Its Content-Security-Policy turns http into https. */
    const char *description;
    const char *h1; /* The first that has any text. */
    const char *h2; /* Likewise, but only on a page without an h1 element. */
    const char *language;
    const char *json_ld_error; /* Why the first such script that does not parse fails. */
    /* Its first canonical link as written, and the first that names another URL. */
    const char *canonical;
    const char *other_canonical;
    uint32_t use_count;
    SgUse *uses;
    const char **empty_links; /* NULL or NULL-ended: the targets of links that have no name. */
} SgPageFacts;

typedef struct {
    const char *url;           /* As the site has it. */
    const char *headers;       /* "Name: value\n" for each. */
    bool may_have_empty_links; /* Otherwise links are not looked at, which is much faster. */
    GStringChunk *texts;       /* Keeps those of the facts. */
} SgFactsInput;

SgPageFacts sg_page_facts_read(SgHtmlParser *parser, const SgHtmlSource *source,
                               const SgFactsInput *input);
void sg_page_facts_clear(SgPageFacts *facts);
