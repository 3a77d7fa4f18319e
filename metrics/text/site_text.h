/* The own text of all pages, read once for everything that goes by topic. */
#pragma once

#include "metrics/content/content.h"
#include "metrics/text/text_vectors.h"

typedef struct {
    char code[4]; /* As SgProse.language. */
} SgPageLanguage;

typedef struct {
    SgSite *site;
    const SgRoles *roles;
    unsigned threads;
    char **names; /* By page: its title without the site's name. It is empty without a title. */
    SgLanguages *languages;
    const SgLanguage *language; /* That of the start page. All words are stemmed by its rules. */
    const bool *only;           /* Unless NULL, by page: whether sg_site_text_read is to read it. */

    /* These are NULL until sg_site_text_read. */
    SgContent *content;
    SgTextVectors *vectors;
    SgPageLanguage *page_languages;
} SgSiteText;

/* Takes ownership of `names`, which ends in NULL, and borrows the rest. `language` is for a start
 * page that declares none, and may be NULL. The site's URLs and links must be loaded. */
SgSiteText *sg_site_text_new(SgSite *site, const SgRoles *roles, char **names, const char *language,
                             unsigned threads, GError **error);
void sg_site_text_free(SgSiteText *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgSiteText, sg_site_text_free)

/* For a caller that wants more from the same pass. The calls for one page come on one thread. */
typedef struct {
    void (*begin_page)(void *data, unsigned worker, uint32_t page, const SgProse *prose);
    void (*block)(void *data, unsigned worker, const SgProseBlock *block, SgTokens tokens);
    void (*end_page)(void *data, unsigned worker);
    void *data;
} SgTextListener;

/* Reads all pages but those that software generates. `listener` may be NULL. */
bool sg_site_text_read(SgSiteText *text, const SgTextListener *listener, GError **error);

/* The prose of one page, as it was read but without the marks of the template. */
SgProse *sg_site_text_prose(const SgSiteText *text, uint32_t page, GError **error);

/* False only if both declare a language, and these differ. */
bool sg_share_language(const SgSiteText *text, uint32_t a, uint32_t b);
