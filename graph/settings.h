/* The options that a site was crawled or imported with. A store holds them as text, a line each. */
#pragma once

#include "graph/site.h"

/* In the order of their lines. */
typedef enum {
    /* The scope: these decide which URL is which page, and which URLs are crawled. */
    SG_SETTING_SOURCE,
    SG_SETTING_IMPORT,
    SG_SETTING_BASE_URL,
    SG_SETTING_INCLUDE,
    SG_SETTING_EXCLUDE,
    SG_SETTING_DROP_PARAM,
    SG_SETTING_DROP_QUERY,
    SG_SETTING_SUBDOMAINS,
    SG_SETTING_STAY_IN_FOLDER,
    SG_SETTING_IGNORE_ROBOTS,
    SG_SETTING_DISCOVER,
    SG_SETTING_JOB,
    SG_SETTING_WORKER,  /* Of a shard: "K/N". */
    SG_SETTING_WORKERS, /* Of merged shards: "N". */
    SG_SETTING_PARTITION,
    SG_SETTING_MODE,
    /* These may change when a crawl is resumed. */
    SG_SETTING_ORDER,
    SG_SETTING_QUERY,
    SG_SETTING_SYNONYMS,
    SG_SETTING_PLACE,
    SG_SETTING_KEEP,
    SG_SETTING_POST_FORMS,
    SG_SETTING_MAX_PAGES,
    SG_SETTING_MAX_DEPTH,
    SG_SETTING_START,
    SG_SETTING_RAW,
    SG_SETTING_UNDIRECTED,
    SG_SETTING_NO_TRAP_GUARD,
    SG_SETTING_FOLLOW_ACTIONS,
    SG_SETTING_NO_SITEMAPS,
    SG_SETTING_NO_RESOURCES,
    SG_SETTING_CHECK_EXTERNAL,
    SG_SETTING_DOCUMENTS,
    SG_SETTING_RENDER,
    SG_SETTING_NO_THIRD_PARTY,
    SG_SETTING_COUNT,
} SgSetting;

/* It starts as zeros, and holds no secret. */
typedef struct {
    char **values[SG_SETTING_COUNT]; /* NULL if it was not given. A flag has one empty value. */
} SgSettings;

/* The name of the option that gives a setting, such as "max-pages"; NULL if no option does. */
const char *sg_setting_option(SgSetting setting);

void sg_settings_clear(SgSettings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgSettings, sg_settings_clear)

SgSettings sg_settings_copy(const SgSettings *settings);

/* Each of these does nothing with NULL or false. */
void sg_settings_add(SgSettings *settings, SgSetting setting, const char *value);
void sg_settings_add_all(SgSettings *settings, SgSetting setting, char *const *values);
void sg_settings_add_flag(SgSettings *settings, SgSetting setting, bool is_set);

/* From the stored text, which may be NULL. */
SgSettings sg_settings_parse(const char *text);

/* The text to store, as a new string. */
char *sg_settings_format(const SgSettings *settings);

bool sg_settings_have_same_scope(const SgSettings *a, const SgSettings *b);

bool sg_site_has_setting(const SgSiteInfo *info, SgSetting setting);

/* "--include '^/a' --exclude 'b'", as a new string; NULL if both lists are. */
char *sg_describe_url_filter(char **include, char **exclude);

/* The options that kept the crawl from a part of the site, in the same form; or NULL. */
char *sg_describe_crawl_filter(const SgSiteInfo *info);

/* In a crawl with such options: whether they kept it from this URL, which may be a page. */
bool sg_url_is_filtered_page(const SgUrlRecord *record);

/* Whether the site has such a URL, whose links are missing. Its URLs must be loaded. */
bool sg_crawl_filter_hides_links(const SgSite *site);
