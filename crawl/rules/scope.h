/* Which URLs belong to the site, and which of those are to be left alone. */
#pragma once

#include "crawl/fetch/folder.h"
#include "crawl/options.h"
#include "crawl/rules/actions.h"

typedef struct SgScope SgScope;

/* Borrows both arguments; `folder` may be NULL. Fails on a wrong regular expression. */
SgScope *sg_scope_new(const SgCrawlOptions *options, const SgFolder *folder, bool signed_in,
                      GError **error);
void sg_scope_free(SgScope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgScope, sg_scope_free)

/* Makes the origin of `url` internal, with its twins: the same with or without www., and over http
 * or https. */
void sg_scope_add_site(SgScope *scope, const char *url);

/* If `to` is on a twin of the site of `from`, makes that twin the site's origin. */
bool sg_scope_move_site(SgScope *scope, const char *from, const char *to);

const SgUrlRules *sg_scope_url_rules(const SgScope *scope);

/* The normalised URL of `reference` as a new string; NULL if it is no web address. */
char *sg_scope_identify(const SgScope *scope, const char *reference, const char *base);

/* Whether a normalised URL is internal, as all are in a discovery. If it is on a twin, rewrites it
 * to the site's own origin. An external one loses its route. */
bool sg_scope_fold(const SgScope *scope, GString *url);

/* Both at once: the new URL that `reference` names on the site, or NULL if it lies elsewhere. */
char *sg_scope_internal_url(const SgScope *scope, const char *reference, const char *base);

/* The same, but it keeps a route (page/url/url_route.h). */
char *sg_scope_internal_route(const SgScope *scope, const char *reference, const char *base);

/* Whether a response may mean a ban or a lapsed session rather than anything about its URL: a
 * denial or, with credentials, a temporary redirect. */
bool sg_scope_turns_away(const SgScope *scope, const SgResponse *response);

/* For a start URL that redirects: /a/docs may turn out to be the folder /a/docs/. */
void sg_scope_note_start_redirect(SgScope *scope, const char *from, const char *to);

/* The path of the start's folder, if `url` lies under that of no start URL; else NULL. */
const char *sg_scope_folder_left(const SgScope *scope, const char *url);

/* Why an option keeps the crawl from an internal URL, as a static text; or NULL. */
const char *sg_scope_exclusion(const SgScope *scope, const char *url);

/* Whether an internal URL must not be requested, as it would edit, delete or the like. */
bool sg_scope_is_action(const SgScope *scope, const char *url);

/* NULL in a folder. */
SgActions *sg_scope_actions(const SgScope *scope);
