/* Links that an editor would add: words of a page's own text that name another page. */
#pragma once

#include "metrics/text/site_text.h"

typedef struct {
    SgSiteText *text;     /* Not read yet. */
    const bool *eligible; /* By page: whether it may be indexable content, as far as is known. */
    const bool *shown;    /* By page: whether a new link may start or end there. */
    const bool *template_links; /* By link. */
    const double *favour;       /* By page: a factor on the odds of links to it. Or NULL. */
    uint32_t only_target;       /* Or SG_NONE. */
    bool only_safe;             /* No low scores, and no plain word between unrelated pages. */
} SgTopicInput;

typedef struct {
    uint32_t source;
    uint32_t target;
    char *anchor;
    char *passage;
    char *reason;
    double score; /* From 0 to 1. */
} SgTopicLink;

/* A new array of up to `count` SgTopicLink, the best first, which owns their texts. Fails only on a
 * damaged store. */
GArray *sg_suggest_topic_links(const SgTopicInput *input, uint32_t count, GError **error);
