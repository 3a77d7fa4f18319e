/* One check of a watched site or topic: crawls it, saves its store, and records the events. */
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
    void (*recorded)(
        void *data); /* The events are in the history; the clean-up of the state folder follows. */
    void *data;
    atomic_uint *pages; /* Incremented for each crawled page. */
} SgSiteCheck;

/* A check is recorded in one transaction, so one that fails or is killed can be repeated. A site
 * that is down is an event, not an error. */
bool sg_site_check_run(const SgSiteCheck *check, GError **error);
