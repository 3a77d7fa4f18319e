/* A tab of the browser, with cookies and storage of its own. It renders one page after another. */
#pragma once

#include "crawl/render/devtools.h"
#include "crawl/render/resources.h"

/* What became of a page. One of the first three is set. */
typedef struct {
    char *html;
    char *redirect; /* The address that a script has gone to. */
    char *fault;
    bool has_crashed; /* The fault may be another page's. */
    char *address; /* With `html`: what the address bar showed, which a router may have changed. */
    char *failure; /* These two are those of SgPageLoad. */
    char *refusal;
} SgRendered;

void sg_rendered_clear(SgRendered *rendered);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgRendered, sg_rendered_clear)

typedef struct SgTab SgTab;

/* Borrows its arguments. */
SgTab *sg_tab_open(SgDevTools *devtools, SgResources *resources, const SgCrawlOptions *options);

/* It also ends a script that never would. */
void sg_tab_close(SgTab *tab);

/* Shows the body of `document` at its address, in a tab that has no page. */
void sg_tab_render(SgTab *tab, const SgResponse *document);

/* Takes in a message of the browser, if it is meant for this tab. */
void sg_tab_receive(SgTab *tab, const json_t *message);

/* False if its page is not done yet. After a fault the tab is of no more use. */
bool sg_tab_take(SgTab *tab, SgRendered *rendered);
