/* The sites of an import, which may be millions. A site is a host and port in all its variants:
 * with and without "www.", over http and https. It is written as the variant that has the most
 * pages. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct SgOrigins SgOrigins;

SgOrigins *sg_origins_new(void);
void sg_origins_free(SgOrigins *origins);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgOrigins, sg_origins_free)

/* Makes the site of a resolved URL internal. */
void sg_origins_add(SgOrigins *origins, const char *url, bool is_page);

/* Whether a resolved URL is internal. If so, rewrites it to its site's preferred variant. */
bool sg_origins_fold(SgOrigins *origins, GString *url);

/* The host and port of the only site as a new string, or NULL if there are several. */
char *sg_origins_only_host(const SgOrigins *origins);

/* The part of a resolved URL that its variants share: all that follows the scheme and "www.". */
const char *sg_url_after_www(const char *url);
