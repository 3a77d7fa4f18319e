/* What the address of a page suggests about it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    SG_SHAPE_PLAIN,
    SG_SHAPE_ROOT,        /* /, /index.html */
    SG_SHAPE_CATEGORY,    /* /category/hiking/, ?cat=3, /wiki/Category:Birds */
    SG_SHAPE_SUBCATEGORY, /* /category/hiking/alps/, which may as well be an article */
    SG_SHAPE_TAG,
    SG_SHAPE_AUTHOR,
    SG_SHAPE_DATE,  /* /2031/03/, ?m=203103 */
    SG_SHAPE_YEAR,  /* /2031/, which may as well be the number of a page */
    SG_SHAPE_INDEX, /* /tags/, /archive.html */
    SG_SHAPE_ATTACHMENT,
    SG_SHAPE_UTILITY,
    SG_URL_SHAPE_COUNT,
} SgUrlShape;

SgUrlShape sg_url_shape(const char *url);

/* A part of a URL. It is not NUL-ended. */
typedef struct {
    const char *start;
    size_t length;
} SgUrlSpan;

/* The URL without its query, and without the "/", "/index.html" or ".html" that ends its path. An
 * application's route, as in /#/cart, continues the path. */
SgUrlSpan sg_url_stem(const char *url);

/* The last segment of the path in a stem; empty for a site's root. */
SgUrlSpan sg_stem_name(SgUrlSpan stem);

/* The stem of the folder that a stem's last segment lies in. A site's root gives itself. */
SgUrlSpan sg_stem_above(SgUrlSpan stem);

/* The namespace in a wiki's address, such as "Help" of /wiki/Help:Links or ?id=help:links. It is
 * empty if there is none. */
SgUrlSpan sg_url_namespace(const char *url);

/* Whether a segment is a year, a month or a day: 2031, 2031-03, 20310304. */
bool sg_is_date(SgUrlSpan segment);
