/* The extension of the engine that renders the pages which need it, between the intake and the
 * recorder. docs/rendering.md gives the rules. */
#pragma once

#include "crawl/engine/crawler.h"
#include "crawl/render/templates.h"

typedef struct SgRenderer SgRenderer;

/* Borrows its arguments. `browser` is the path of the program. Free it before the fetcher. */
SgRenderer *sg_renderer_attach(SgCrawler *crawler, SgTemplates *templates, const char *browser);
void sg_renderer_free(SgRenderer *renderer);

/* Why the browser could not be started, or NULL. */
const char *sg_renderer_failure(const SgRenderer *renderer);

/* Makes all further pages of the template be rendered, and tells the user why. */
void sg_renderer_require(SgRenderer *renderer, SgTemplate *template, SgBrowserNeed need,
                         const char *example);

/* Renders a recorded page as a sample, while nothing is being fetched. */
void sg_renderer_sample_now(SgRenderer *renderer, SgTemplate *template, uint32_t url);
