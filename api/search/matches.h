/* What a set of patterns finds in a site, as tables. */
#pragma once

#include "graph/documents.h"
#include "graph/table.h"
#include "graph/url_filter.h"
#include "search/site_matches.h"

typedef struct {
    const SgSite *site;
    const SgPatterns *patterns;
    GArray *items;                  /* Of SgSiteMatch. */
    GStrv warnings;                 /* For the user: dictionaries that are missing. */
    SgDocumentReferrers *referrers; /* NULL unless a document matches. */
} SgMatches;

/* It borrows `site` and `patterns`. `language` overrides that of every page, or is NULL. */
SgMatches *sg_matches_new(SgSite *site, const SgPatterns *patterns, const char *language,
                          unsigned threads, GError **error);
void sg_matches_free(SgMatches *matches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgMatches, sg_matches_free)

/* Drops the matches on the pages that `filter`, which may be NULL, leaves out. */
void sg_matches_filter(SgMatches *matches, const SgUrlFilter *filter);

/* Drops those whose deadline is before `today`. */
void sg_matches_drop_expired(SgMatches *matches, SgDate today);

/* A new table of `pattern`, `url`, `text`, `field`, `page` (the URL's number), `deadline`,
 * `document_page` and `linked_from`. It borrows texts from `matches`. If `marked`, hits are
 * enclosed in SG_HIT_START and SG_HIT_END. */
SgTable *sg_matches_table(const SgMatches *matches, bool marked);

/* A new table of `pattern`, `pages` and `segments`, with a row for each pattern. */
SgTable *sg_matches_summary(const SgMatches *matches);
