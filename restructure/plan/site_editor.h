/* An editable copy of a site. Its URLs keep their numbers whatever is done to them, and links
 * follow a page that moves or is merged, as they would after a careful migration. */
#pragma once

#include "graph/site_builder.h"

typedef struct SgSiteEditor SgSiteEditor;

/* Borrows `site`, whose URLs and links must be loaded, and `template_links`, which has a flag for
 * each link. */
SgSiteEditor *sg_site_editor_new(const SgSite *site, const bool *template_links);
void sg_site_editor_free(SgSiteEditor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgSiteEditor, sg_site_editor_free)

uint32_t sg_site_editor_url_count(const SgSiteEditor *editor);

/* Valid until the next edit. */
const SgUrlRecord *sg_site_editor_record(const SgSiteEditor *editor, uint32_t url);

/* The number of exactly this URL, or SG_NONE. */
uint32_t sg_site_editor_find(const SgSiteEditor *editor, const char *url);

/* Where the redirects from `url` end now, or SG_NONE. `url` may be SG_NONE. */
uint32_t sg_site_editor_landing(const SgSiteEditor *editor, uint32_t url);

/* The same, but SG_NONE unless that is a page. */
uint32_t sg_site_editor_page(const SgSiteEditor *editor, uint32_t url);

/* The start page, or SG_NONE. */
uint32_t sg_site_editor_start(const SgSiteEditor *editor);

/* A new array of the pages whose URLs begin with `prefix`, in the order of their URLs. */
GArray *sg_site_editor_pages_with_prefix(SgSiteEditor *editor, const char *prefix);

/* No page may stand at `url`. The page gets the links of SG_SITE_TEMPLATE. */
uint32_t sg_site_editor_add_page(SgSiteEditor *editor, const char *url, const char *title);

void sg_site_editor_set_title(SgSiteEditor *editor, uint32_t page, const char *title);

/* The page answers 410, and the links to it are gone. */
void sg_site_editor_remove_page(SgSiteEditor *editor, uint32_t page);

/* `page` redirects to `successor`, which also takes over its content links if `with_links`. */
void sg_site_editor_merge(SgSiteEditor *editor, uint32_t page, uint32_t successor, bool with_links);

/* A move in two steps, so that many pages can change places at once: the page leaves a redirect
 * behind, and then takes a URL at which no page stands. */
void sg_site_editor_vacate(SgSiteEditor *editor, uint32_t page);
void sg_site_editor_place(SgSiteEditor *editor, uint32_t page, const char *url);

/* As the source of links, this stands for the site's template: at first, the template links that
 * more than half of the pages with any have. */
#define SG_SITE_TEMPLATE SG_NONE

/* Without an `anchor`, the link reads as the title of its target. */
void sg_site_editor_add_link(SgSiteEditor *editor, uint32_t source, uint32_t target,
                             const char *anchor, bool in_menu);

typedef enum {
    SG_ANY_LINK,
    SG_CONTENT_LINK,
    SG_TEMPLATE_LINK,
    SG_MAIN_MENU_LINK, /* A template link outside the footer and sidebars. */
    SG_LINK_CLASS_COUNT,
} SgLinkClass;

typedef struct {
    uint32_t target; /* Where the link ends, after redirects. */
    const char *anchor;
} SgEditorLink;

/* A new array of SgEditorLink: the links of this class on `source`, in order. */
GArray *sg_site_editor_links(const SgSiteEditor *editor, uint32_t source, SgLinkClass link_class);

/* The same for the pages in the template's main menu, each once. */
GArray *sg_site_editor_main_menu(const SgSiteEditor *editor);

/* Removes the links of this class from `source` to the set `targets`, whose keys are URL numbers,
 * and counts them. `removed`, unless NULL, receives the target of each. */
size_t sg_site_editor_remove_links(SgSiteEditor *editor, uint32_t source, GHashTable *targets,
                                   SgLinkClass link_class, GArray *removed);

/* Whether the page has a template link. */
bool sg_site_editor_has_menu(const SgSiteEditor *editor, uint32_t page);

/* The edited URLs and links. After this step the links of the original site are no longer read. */
typedef struct {
    SgSiteBuilder *builder;
    GArray *roots;
} SgEditedSite;

SgEditedSite sg_site_editor_copy(const SgSiteEditor *editor);

/* The planned site. It shares the stored sources of the original, and may outlive it. It frees
 * `copy`. */
SgSite *sg_site_editor_finish(const SgSiteEditor *editor, SgEditedSite copy);
