/* How a site spells the URLs of its pages, where a host takes several spellings for one file. */
#pragma once

#include "crawl/folder/host_config.h"
#include "crawl/folder/sample.h"

typedef struct {
    const char *page_ending; /* In place of ".html" in the URL of a.html: ".html", "" or "/". */
    bool omits_index_slash;  /* a/index.html is "a", and not "a/". */
} SgUrlStyle;

/* What the configuration says, or else what most links and canonical URLs do. */
SgUrlStyle sg_infer_url_style(const SgFiles *files, const GArray *sample, const char *base_url,
                              const SgHostConfig *config);
