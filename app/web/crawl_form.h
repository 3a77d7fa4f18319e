/* The forms that start a crawl and a discovery, as the options of the crawler. */
#pragma once

#include "app/web/request.h"
#include "crawl/options.h"
#include "graph/site.h"

typedef struct {
    SgCrawlOptions options;
    json_t *fields;
} SgCrawlForm;

/* The fields are `url`, perhaps `name` and `log`, and the options that are safe from a browser.
 * With `discover`, `url` may have any number of lines. */
SgCrawlForm *sg_crawl_form_read(json_t *fields, GError **error);
void sg_crawl_form_free(SgCrawlForm *form);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgCrawlForm, sg_crawl_form_free)

/* The new fields that repeat a crawl, from the settings in its store. It is an error if no form
 * could have started it. */
json_t *sg_crawl_form_fields(const SgSiteInfo *info, GError **error);
