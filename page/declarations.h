/* A page's structured data: Open Graph, schema.org and `rel`. */
#pragma once

#include "page/html/html.h"

/* Where a page declares several, the last of these counts. */
typedef enum {
    SG_DECLARES_NOTHING,
    SG_DECLARES_OPEN_GRAPH_ARTICLE, /* A hint only: many sites say so on every page. */
    SG_DECLARES_CONTENT,            /* One article, product, recipe or the like. */
    SG_DECLARES_COLLECTION,
    SG_DECLARES_PROFILE,
    SG_DECLARES_UTILITY,
} SgPageType;

typedef struct {
    SgPageType type;
    bool has_previous; /* It has a link with rel=prev. */
    /* Its categories, the most general first: its breadcrumbs between the home page and itself, and
     * then its section or category. NULL or NULL-ended. */
    char **trail;
} SgDeclarations;

/* The caller frees the trail. */
SgDeclarations sg_declarations_read(SgHtmlParser *parser, const SgHtmlSource *source);
