/* Action links: those that edit, delete, log out, fill a basket or vote when they are requested. */
#pragma once

#include "graph/site_builder.h"

#define SG_ACTION_REASON "it is an action link"

typedef struct SgActions SgActions;

/* A visitor who is `signed_in` can do more harm, so less doubt is allowed. */
SgActions *sg_actions_new(bool signed_in);
void sg_actions_free(SgActions *actions);

/* The parameters of a start URL, such as a preview's token, are no sign of an action. */
void sg_actions_add_start(SgActions *actions, const char *url);

/* Whether an address acts, wherever it was found. */
bool sg_is_action_url(const SgActions *actions, const char *url);

/* Whether a link acts by its text, its markup or its place on the page. `link` is among those of
 * `builder`, which is the same in each call, and `is_new` if none has led to its target before. */
bool sg_is_action_link(SgActions *actions, const SgSiteBuilder *builder, const SgLink *link,
                       bool is_new);

/* Whether a sitemap that lists `url` proves it to be a page, in spite of its looks. */
bool sg_sitemap_clears_action(const SgActions *actions, const char *url);
