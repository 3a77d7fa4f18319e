/* What a site tells its host. */
#pragma once

#include "crawl/folder/host_rules.h"

typedef enum { SG_UNSTATED, SG_STATED_NO, SG_STATED_YES } SgStated;

typedef struct {
    SgHostRules *rules;
    unsigned left_out; /* Rules that have conditions, or are not understood. */
    SgStated clean_urls;
    SgStated trailing_slash;
} SgHostConfig;
