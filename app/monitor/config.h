/* The configuration of a monitor: which sites, how often, for what, and whom to tell. */
#pragma once

#include "api/search/text_options.h"
#include "app/monitor/ini.h"
#include "crawl/options.h"

/* A [site NAME] section, over the defaults of [monitor]. Times are seconds since 1970. */
typedef struct {
    char *name;
    char *url; /* To show: where the crawl starts, without credentials. */
    int64_t every;
    int64_t from;       /* The first second in which it is watched, or 0. */
    int64_t until;      /* The first in which it no longer is, or INT64_MAX. */
    SgTextOptions text; /* The path of its patterns, if any, opens from the working folder. */
    char **ignore;      /* Regular expressions. */
    char **on_page;     /* The words of a command, or NULL. */
    SgCrawlOptions crawl;
} SgWatchedSite;

/* NULL where the user gave nothing. */
typedef struct {
    char *webhook;
    char **command;
    char **email;
    char *email_from;
    char *smtp;
    char *smtp_user;
    char *ca_file;
    unsigned kinds; /* The bit `1 << kind` for each SgEventKind that is sent. */
    int64_t timeout;
} SgNotifySettings;

typedef struct {
    char *path;
    char *folder;   /* The one that holds the file. */
    char *state;    /* The folder of the history and the stores. */
    char *patterns; /* The path that [monitor] names, or NULL. */
    uint64_t max_disk;
    SgNotifySettings notify;
    GPtrArray *sites; /* Of SgWatchedSite, as written. There may be none. */
    GArray *ini;      /* Of SgIniLine. */
    /* A secret whose variable or file is not at hand. Tables need none, so only a watcher fails. */
    GError *missing_secret;
} SgWatchConfig;

/* An error names the file, the line and, for a wrong key, the nearest. Files of patterns are not
 * read here. */
SgWatchConfig *sg_watch_config_read(const char *path, GError **error);
/* The same for NULL-ended lines that are to stand at `path`. */
SgWatchConfig *sg_watch_config_parse(char **lines, const char *path, GError **error);

void sg_watch_config_free(SgWatchConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgWatchConfig, sg_watch_config_free)

/* NULL if there is none of that name. */
const SgWatchedSite *sg_watch_config_site(const SgWatchConfig *config, const char *name);

/* A path as the configuration writes it, as a new one that opens from the working folder. */
char *sg_watch_path_beside(const SgWatchConfig *config, const char *path);

/* The new path of the site's latest crawl, which may not exist. */
char *sg_watch_store_path(const SgWatchConfig *config, const char *site);

/* When the site is next due after a crawl that began at `last_start` (0 for none), which may be
 * before `now`. INT64_MAX if never. */
int64_t sg_watch_next_start(const SgWatchedSite *site, int64_t last_start, int64_t now);
