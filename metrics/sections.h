/* The parts of a site: the user's own, its hosts, its folders at the level where it branches, or,
 * where the URLs are flat, its taxonomy or its communities. docs/structure.md gives the rules. */
#pragma once

#include "graph/view.h"
#include "metrics/roles/roles.h"
#include "metrics/section_rules.h"

/* Writes the name of the section of each row of `view` into `sections`, which is by URL. The names
 * are kept in `names`. Only pages determine the sections; other URLs are then assigned to them.
 * Sets `is_by_taxonomy` if the site's taxonomy gave any. */
bool sg_divide_site(const SgView *view, const SgRoles *roles, GStringChunk *names,
                    const char **sections, bool *is_by_taxonomy, GError **error);

/* Overwrites the sections of the URLs that the rules match, and of their pagination and
 * attachments. */
void sg_apply_section_rules(const SgSectionRules *rules, const SgView *view, const SgRoles *roles,
                            GStringChunk *names, const char **sections);

/* Each row's host with its port, in a new array; the site's name where the URL has none. The names
 * are kept in `names`. The site's URLs must be loaded. */
const char **sg_hosts_of(const SgSite *site, const SgView *view, GStringChunk *names);
