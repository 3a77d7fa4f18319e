/* The options of a crawl, as users name them. */
#pragma once

#include "base/option.h"

/* All are for an SgCrawlOptions; the first two have its defaults. */
extern const SgOptionGroup sg_crawl_group;
extern const SgOptionGroup sg_discover_group;
extern const SgOptionGroup sg_resume_group;
extern const SgOptionGroup sg_focus_group;
extern const SgOptionGroup sg_access_group;
extern const SgOptionGroup sg_worker_group;

/* For a char *. The monitor's keys have them too. */
extern const SgOptionType sg_secret_option;
extern const SgOptionType sg_readable_option;

/* For a GPtrArray * of SgUrlTable; it may be given many times. */
extern const SgOptionType sg_urls_option;

/* Whether the value of an option may be a secret. */
bool sg_option_is_secret(const SgOption *option);

/* Whether the value of an option is the path of a file or folder. */
bool sg_option_is_path(const SgOption *option);
