/* Action links: those that edit, delete, log out, fill a basket or vote when they are requested. */
#pragma once

#include "graph/site_builder.h"

#define SG_ACTION_REASON "it is an action link"

typedef struct SgActions SgActions;

/* A visitor who is `signed_in` can do more harm, so weaker signs suffice. */
SgActions *sg_actions_new(bool signed_in);
void sg_actions_free(SgActions *actions);

/* The parameters of a start URL, such as a preview's token, are no sign of an action. */
void sg_actions_add_start(SgActions *actions, const char *url);

/* Whether the URL alone shows an action. */
bool sg_is_action_url(const SgActions *actions, const char *url);

/* Whether a link's text, markup or place on the page shows an action. `link` belongs to `builder`,
 * which is the same in each call. `is_new` says that it is the first link to its target. */
bool sg_is_action_link(SgActions *actions, const SgSiteBuilder *builder, const SgLink *link,
                       bool is_new);

/* Whether a sitemap that lists `url` proves it to be a page, in spite of its looks. */
bool sg_sitemap_clears_action(const SgActions *actions, const char *url);
