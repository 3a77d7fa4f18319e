/* When the next request to one host may start. Times are monotonic microseconds. */
#pragma once

#include "crawl/fetch/congestion.h"
#include "crawl/options.h"

typedef struct {
    unsigned most_transfers;
    SgCongestion congestion;
    int64_t interval;
    int64_t penalty; /* A longer interval, for as long as the host seems overloaded. */
    int64_t last_start;
    int64_t last_slowed;
    int64_t paused_until;
} SgPace;

enum { SG_LONGEST_WAIT_SECONDS = 60 };

/* The time between requests at `rate` a second, where 0 is no limit. */
int64_t sg_pace_interval(double rate);

SgPace sg_pace_new(const SgCrawlOptions *options, bool is_local);

int64_t sg_pace_next_start(const SgPace *pace);

void sg_pace_set_crawl_delay(SgPace *pace, double seconds);

/* The host turned away a request that began at `started`, and asked for `seconds` of rest. */
void sg_pace_back_off(SgPace *pace, int64_t started, int64_t seconds, int64_t now);

/* The host answered well. */
void sg_pace_recover(SgPace *pace);
