/* What to crawl, and how. A zeroed struct is not the default: start from sg_crawl_defaults. */
#pragma once

#include "crawl/parallel/worker.h"
#include "graph/page_listener.h"
#include "graph/settings.h"
#include "page/url/url_identity.h"

#include <stdint.h>

typedef enum { SG_ORDER_DFS, SG_ORDER_BFS, SG_ORDER_BEST } SgOrder;
extern const char *const sg_order_names[];

#define SG_UNLIMITED UINT32_MAX

/* Lists are NULL or NULL-ended. */
typedef struct {
    char *user; /* NAME:PASSWORD */
    char *bearer;
    char **headers;
    char **cookies; /* The lines of a cookie file. */
} SgSecrets;

static inline bool sg_has_secrets(const SgSecrets *secrets) {
    return secrets->user || secrets->bearer || secrets->headers || secrets->cookies;
}

typedef enum { SG_KEEP_ALL, SG_KEEP_RELEVANT } SgKeep;
extern const char *const sg_keep_names[];

typedef struct {
    char *query;     /* In the pattern grammar; NULL for a crawl that judges no page. */
    char **synonyms; /* Each is a list of words or phrases, with commas between them. */
    char **places;
    char *language; /* Of all pages; NULL for each page's own. */
    SgKeep keep;    /* Whose sources. */
} SgFocusOptions;

/* A search across sites. It needs a query and SG_ORDER_BEST, and may go without sources. */
typedef struct {
    bool is_on;
    char **engines;        /* Addresses of SearXNG, or OpenSearch templates. */
    uint32_t result_pages; /* The most that are read for one query to an engine or a form. */
    uint32_t max_hosts;    /* 0: those of the sources, and SG_FURTHER_HOSTS. */
    uint32_t max_host_pages;
    bool post_forms;
    bool no_expired; /* The results leave out notices whose deadline has passed. */
} SgDiscoveryOptions;

enum { SG_FURTHER_HOSTS = 40 };

typedef enum { SG_RENDER_AUTO, SG_RENDER_ALWAYS, SG_RENDER_NEVER } SgRenderMode;
extern const char *const sg_render_mode_names[];

typedef struct {
    SgRenderMode mode;
    char *browser; /* A program; NULL for the best on the PATH. */
    bool no_third_party;
} SgRenderingOptions;

typedef struct {
    char **sources; /* Web addresses, or one folder, or one HTML file in a folder. */
    char *base_url; /* The public address of a folder. */

    SgOrder order;
    bool is_order_chosen; /* By the user: otherwise a query chooses SG_ORDER_BEST. */
    uint32_t max_pages;
    uint32_t max_depth;

    char **include; /* Regular expressions. */
    char **exclude;
    bool subdomains;
    bool stay_in_folder;
    SgUrlRules url_rules;
    bool ignore_robots;
    bool no_trap_guard;
    bool follow_actions;
    bool raw; /* Every answer with HTML is a page: none is a copy, a tool or a soft 404. */

    bool no_sitemaps;
    char **listed_urls;            /* Absolute, or relative to the start. */
    GPtrArray *url_tables;         /* Of SgUrlTable, or NULL: their URLs count as listed too. */
    const struct SgUserData *data; /* Or NULL. Its URLs with traffic are requested too. */
    bool check_external;
    bool documents;    /* Read them, and the entries of feeds. A query does so too... */
    bool no_documents; /* ...and this overrules both. */
    bool no_resources;

    unsigned concurrency;
    double rate;    /* Requests a second to each host. 0: no limit. Negative: as suits the host. */
    double timeout; /* Seconds for a transfer. */
    uint32_t max_body_size;
    unsigned threads;

    char *user_agent;
    SgSecrets secrets;
    char *proxy;
    char *ca_file;
    char **resolve; /* HOST:PORT:ADDRESS */

    /* Unless NULL, an earlier crawl under the same scope options: its pages are asked for only if
     * they have changed. */
    SgSite *previous;
    /* The path of the store that this crawl is to replace, if any. Like `previous`, it shows
     * whether a placeholder has taken the place of the site's pages. */
    const char *replaced_store;

    SgPageListener page_listener; /* May be zero. */

    SgRenderingOptions rendering;
    SgFocusOptions focus;
    SgDiscoveryOptions discovery;
    SgWorkerOptions worker;
    bool resume;
    bool replay_only; /* With `resume`: it ends as if interrupted once the journal is read. */
    bool restart;
    int64_t now; /* Seconds since 1970. */
} SgCrawlOptions;

extern const SgCrawlOptions sg_crawl_defaults;

#define SG_AGENT_NAME "sitegraph"

const char *sg_crawl_user_agent(const SgCrawlOptions *options);

static inline bool sg_crawl_reads_documents(const SgCrawlOptions *options) {
    return !options->no_documents && (options->documents || options->focus.query);
}

/* Whether the crawl signs in: by an option, a header or a name in its first address. */
bool sg_crawl_has_credentials(const SgCrawlOptions *options);

/* A crawl with a query looks for text, and leaves them out too. */
static inline bool sg_crawl_checks_resources(const SgCrawlOptions *options) {
    return !options->no_resources && !options->focus.query;
}

/* Adds the options that decide which URL is which page, and which are crawled. A crawl can be
 * resumed only under the same. */
void sg_crawl_options_add_scope(const SgCrawlOptions *options, SgSettings *settings);

/* Adds those that may change when it is resumed. */
void sg_crawl_options_add_limits(const SgCrawlOptions *options, SgSettings *settings);

/* Does nothing with SG_UNLIMITED. */
void sg_settings_add_limit(SgSettings *settings, SgSetting setting, uint32_t limit);
