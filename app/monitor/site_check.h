/* One visit to one site: the crawl, its store, and its events. */
#pragma once

#include "app/monitor/text_rules.h"

#include <stdatomic.h>

typedef struct {
    const SgWatchConfig *config;
    const SgWatchedSite *site;
    const SgTextRules *rules;
    int64_t now;
    const atomic_bool *stop;
    void (*notice)(void *data, const char *message);
    void (*recorded)(void *data); /* The events are in the history; some tidying remains. */
    void *data;
    atomic_uint *pages; /* Counts those that are crawled. */
} SgSiteCheck;

/* The history takes all of a round or nothing, so one that fails or is killed is simply repeated. A
 * site that is down is an event, and no failure. */
bool sg_site_check_run(const SgSiteCheck *check, GError **error);
