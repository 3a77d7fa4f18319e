/* The settings of a monitor: the sites, their schedules and patterns, and the notifications. */
#pragma once

#include "api/search/text_options.h"
#include "app/monitor/ini.h"
#include "crawl/options.h"

/* A [site NAME] or [topic NAME] section, with the defaults of [monitor]. Times are seconds since
 * 1970. */
typedef struct {
    char *name;
    char *url; /* To show: where the crawl starts, without credentials. A topic may have none. */
    bool is_paused;
    int64_t every;
    int64_t remind;     /* How long before a deadline; 0 for never. */
    int64_t from;       /* The first second in which it is watched, or 0. */
    int64_t until;      /* The first second in which it is no longer watched, or INT64_MAX. */
    SgTextOptions text; /* The path of its own patterns is relative to the working folder. */
    char *seeds;        /* The path of a topic's list of addresses, or NULL. */
    char **ignore;      /* Regular expressions. */
    char **on_page;     /* The words of a command, or NULL. */
    SgCrawlOptions crawl;
} SgWatchedSite;

static inline bool sg_is_topic(const SgWatchedSite *site) {
    return site->crawl.discovery.is_on;
}

/* NULL where the user gave nothing. */
typedef struct {
    char *webhook;
    char *slack;
    char *discord;
    char *teams;
    char *ntfy;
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
    char *patterns; /* The path of those that all sites share, or NULL. */
    uint64_t max_disk;
    SgNotifySettings notify;
    GPtrArray *sites; /* Of SgWatchedSite, as written. There may be none. */
    GArray *ini;      /* Of SgIniLine. */
    /* The error of a secret whose variable or file is missing. Reading the history needs no
     * secrets, so only a watcher reports it. */
    GError *missing_secret;
} SgWatchConfig;
