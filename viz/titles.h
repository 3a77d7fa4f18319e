/* Display names of pages: their titles, without the site name that most titles repeat. */
#pragma once

#include "graph/site.h"
#include "graph/table.h"

typedef struct SgTitles SgTitles;

/* Borrows `site` and the columns url and title of `nodes`. */
SgTitles *sg_titles_new(const SgSiteInfo *site, const SgTable *nodes);
void sg_titles_free(SgTitles *titles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgTitles, sg_titles_free)

/* A new string. For a page without a title, it is the URL. */
char *sg_titles_name(const SgTitles *titles, size_t node);

/* The same, but a long title ends before its subtitle: "re" for "re — Regular expression...". */
char *sg_titles_short_name(const SgTitles *titles, size_t node);
