/* The patterns by which software makes up the URLs of its views of a page. */
#pragma once

#include "page/url/url_path.h"

/* How a URL derives from that of the page which links to it; the closest comes last. */
typedef enum {
    SG_URL_UNRELATED,
    SG_URL_NAMES_PAGE, /* /print/tea and /index.php?title=tea&action=info, from /wiki/tea */
    SG_URL_BELOW_PAGE, /* /wiki/tea/history */
    SG_URL_ADDS_QUERY, /* /wiki/tea?replytocom=7 */
} SgUrlRelation;

SgUrlRelation sg_url_relation(const SgUrlPath *url, const SgUrlPath *page);

/* Whether the URL has this parameter with this value. */
bool sg_url_has_parameter(const SgUrlPath *url, const SgParameter *parameter);

/* The URL with "*" for what it takes from the page and "#" for each word with a digit, as a new
 * string: "*?replytocom=#". */
char *sg_view_shape(const SgUrlPath *url, const SgUrlPath *page);

/* Appends `text` with "#" for each word that has a digit. */
void sg_append_without_numbers(GString *shape, const char *text);

/* What the URL shares with others that the same code serves, as a new string: its wiki namespace,
 * such as "Special:", or else its folder, or its script with the names of its parameters. */
char *sg_url_family(const SgUrlPath *url);

static inline bool sg_family_is_namespace(const char *family) {
    return family[0] != '/';
}
