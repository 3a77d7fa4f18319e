/* Which pages need a browser. Pages of one host that load the same scripts are a template; a few of
 * them are rendered as samples, and the rest only if a sample shows a need. */
#pragma once

#include "crawl/response.h"
#include "crawl/rules/scope.h"

typedef enum {
    SG_NOT_NEEDED,
    SG_NEEDED_ALREADY, /* From the user, or from the crawl that is being resumed. */
    SG_NEEDED_FOR_TEXT,
    SG_NEEDED_FOR_MANY_LINKS,
    SG_NEEDED_FOR_ONLY_LINKS, /* Scripts add a link to a page that nothing else leads to. */
    SG_NEEDED_FOR_REDIRECT,
    SG_NEEDED_FOR_ROUTES,
} SgBrowserNeed;

/* What scripts do, to follow the word "scripts". NULL for the first two. */
const char *sg_browser_need_text(SgBrowserNeed need);

typedef struct {
    SgBrowserNeed need;
    bool is_thin;
    struct SgHostSamples *host;
    unsigned samples;
    unsigned samples_under_way;
    GPtrArray *script_links; /* The internal URLs that only the samples' scripts link to. */
    char *sample_url;        /* Of the first sample that has such a link. */

    /* Of the current pass over the site. */
    uint32_t served_pages; /* Those that were recorded without rendering. */
    uint32_t first_served; /* The number of the first. */
} SgTemplate;

typedef struct SgTemplates SgTemplates;

SgTemplates *sg_templates_new(const SgCrawlOptions *options);
void sg_templates_free(SgTemplates *templates);

/* That of a response whose page has scripts. */
SgTemplate *sg_templates_find(SgTemplates *templates, const SgResponse *response);

/* Of SgTemplate, in the order in which they were met. */
const GPtrArray *sg_templates_all(const SgTemplates *templates);

bool sg_templates_have_samples(const SgTemplates *templates);

/* Whether another of its pages is to be a sample. If so, this counts that as under way. */
bool sg_templates_take_sample(const SgTemplates *templates, SgTemplate *template);

/* Takes in what the browser made of a sample, once that has its page. Returns what it shows. */
SgBrowserNeed sg_template_judge_sample(SgTemplate *template, const SgResponse *rendered,
                                       const SgScope *scope);
