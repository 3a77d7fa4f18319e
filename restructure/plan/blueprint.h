/* A site on the drawing board. Its URLs keep their numbers whatever is done to them, and links
 * follow a page that moves or is merged, as they would after a careful migration. */
#pragma once

#include "graph/site.h"

typedef struct SgBlueprint SgBlueprint;

/* Borrows `site`, whose URLs and links must be loaded. `template_links` has a flag for each link.
 */
SgBlueprint *sg_blueprint_new(const SgSite *site, const bool *template_links);
void sg_blueprint_free(SgBlueprint *blueprint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgBlueprint, sg_blueprint_free)

uint32_t sg_blueprint_url_count(const SgBlueprint *blueprint);

/* Valid until the next edit. */
const SgUrlRecord *sg_blueprint_record(const SgBlueprint *blueprint, uint32_t url);

/* The number of exactly this URL, or SG_NONE. */
uint32_t sg_blueprint_find(const SgBlueprint *blueprint, const char *url);

/* The page that `url` leads to now, or SG_NONE. `url` may be SG_NONE. */
uint32_t sg_blueprint_page(const SgBlueprint *blueprint, uint32_t url);

/* The start page, or SG_NONE. */
uint32_t sg_blueprint_start(const SgBlueprint *blueprint);

/* No page may stand at `url`. */
uint32_t sg_blueprint_add_page(SgBlueprint *blueprint, const char *url, const char *title);

/* The page answers 410, and the links to it are gone. */
void sg_blueprint_remove_page(SgBlueprint *blueprint, uint32_t page);

/* `page` redirects to `heir`, which also takes over its content links if `with_links`. */
void sg_blueprint_merge(SgBlueprint *blueprint, uint32_t page, uint32_t heir, bool with_links);

/* A move in two steps, so that many pages can change places at once: the page leaves a redirect
 * behind, and then takes a URL at which no page stands. */
void sg_blueprint_vacate(SgBlueprint *blueprint, uint32_t page);
void sg_blueprint_place(SgBlueprint *blueprint, uint32_t page, const char *url);

/* Without an `anchor`, the link reads as the title of its target. */
void sg_blueprint_add_link(SgBlueprint *blueprint, uint32_t source, uint32_t target,
                           const char *anchor, bool in_menu);

/* Removes the links from `source` to the pages flagged in `targets`, and counts them. */
size_t sg_blueprint_remove_links(SgBlueprint *blueprint, uint32_t source, const bool *targets,
                                 bool only_menu);

/* Whether the page has a template link. */
bool sg_blueprint_has_menu(const SgBlueprint *blueprint, uint32_t page);

/* The planned site. It shares the stored sources of the original, and may outlive it. */
SgSite *sg_blueprint_finish(const SgBlueprint *blueprint);
