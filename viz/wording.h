/* Formats numbers, dates and URLs for people to read, independently of the locale. */
#pragma once

#include "graph/site.h"
#include "graph/table.h"

/* A short text that needs no freeing: printf("%s", sg_whole(12345).text). */
typedef struct {
    char text[64];
} SgShortText;

/* Each of these is "n/a" for a value that is not finite. */
SgShortText sg_whole(double value);   /* 12,345 */
SgShortText sg_decimal(double value); /* 25.2 or 0.00249: three significant digits */
SgShortText sg_percent(double share); /* 5.6%; 0% and 100% only if they are exact */
SgShortText sg_compact(double value); /* 950, 12k or 3.4M */

/* "1 page" or "2 pages". */
SgShortText sg_counted(double count, const char *noun);

/* NULL unless `iso` is an ISO 8601 time. */
GDateTime *sg_parse_time(const char *iso);

/* "2 January 2027", or empty. */
SgShortText sg_date(const char *iso);

/* The caller frees the results below. */

/* One line of valid UTF-8, without control characters or noncharacters. */
char *sg_printable(const char *text);

/* With sg_decoded_url applied to each word of a text that is a URL or a path. */
char *sg_with_decoded_urls(const char *text);

/* Decoded, and without its origin if that is the site's own. */
char *sg_short_url(const SgSiteInfo *site, const char *url);

/* With “quotes” for the `backticks` of a text that was written for a terminal. */
char *sg_with_quotes(const char *text);

/* With "(home page)" after a lone slash at the end of a line, which a client would overlook. */
char *sg_with_home_page_named(const char *text);

/* Why a crawl is incomplete, for a reader who does not run the program: limits are named in words,
 * and advice on options and commands is left out. */
char *sg_without_options(const char *reason);

/* "336 copies and 1 tool", for a table of sg_left_out_table. NULL if it is NULL or has no rows. */
char *sg_left_out_totals(const SgTable *left_out);

/* "invalid JSON-LD" for the name invalid-json-ld. */
char *sg_name_in_words(const char *name);

/* The display name of a column: "PageRank" for pagerank. */
char *sg_column_title(const char *name);
