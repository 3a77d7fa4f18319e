/* The options that a site was crawled with, as its store has them. */
#pragma once

#include "graph/site.h"

/* The values of an option such as "--exclude", in a new list; NULL if it was not given. */
char **sg_setting_values(const SgSiteInfo *info, const char *option);

bool sg_has_setting_value(const SgSiteInfo *info, const char *option);

/* `flag` is a whole line, such as "--raw" or "--keep relevant". */
bool sg_has_setting(const SgSiteInfo *info, const char *flag);

/* "--include '^/a' --exclude 'b'", as a new string; NULL if both lists are. */
char *sg_describe_url_filter(char **include, char **exclude);

/* The options that kept the crawl from a part of the site, in the same form; or NULL. */
char *sg_describe_crawl_filter(const SgSiteInfo *info);

/* In a crawl with such options: whether they kept it from this URL, which may be a page. */
bool sg_url_is_filtered_page(const SgUrlRecord *record);

/* Whether the site has such a URL, whose links are missing. Its URLs must be loaded. */
bool sg_crawl_filter_hides_links(const SgSite *site);
