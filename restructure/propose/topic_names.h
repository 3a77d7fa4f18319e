/* Names topics in the site's own words. */
#pragma once

#include "metrics/text/site_text.h"

typedef struct {
    GArray *pages;      /* Of uint32_t, in rising order. */
    uint32_t main_page; /* The one that is most closely tied to the others. */
    bool is_rest;       /* Its pages fit no other topic, and have little in common. */
    char *name;
    char *words; /* A few more that set it apart, with commas between them. It may be empty. */
} SgPageTopic;

/* Sets `name` and `words` of each SgPageTopic. The names differ from each other and from `above`.
 */
void sg_find_topic_names(const SgSiteText *text, GArray *topics, const char *above);
