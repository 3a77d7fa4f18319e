#include "crawl/fetch/pace.h"

enum {
    REMOTE_TRANSFERS = 8,
    REMOTE_RATE = 10,
    LEAST_PENALTY = G_USEC_PER_SEC / 10,
    MOST_PENALTY = 10 * G_USEC_PER_SEC,
};

int64_t sg_pace_interval(double rate) {
    return rate > 0 ? (int64_t)MIN(G_USEC_PER_SEC / rate, 1e15) : 0;
}

SgPace sg_pace_new(const SgCrawlOptions *options, bool is_local) {
    double rate = options->rate >= 0 ? options->rate : is_local ? 0 : REMOTE_RATE;
    bool is_unlimited = is_local || rate == 0;
    return (SgPace){
        .most_transfers = is_unlimited ? options->concurrency : REMOTE_TRANSFERS,
        .congestion = sg_congestion_new(),
        .interval = sg_pace_interval(rate),
        .last_start = INT64_MIN,
    };
}

int64_t sg_pace_next_start(const SgPace *pace) {
    return MAX(pace->paused_until, pace->last_start + MAX(pace->interval, pace->penalty));
}

void sg_pace_set_crawl_delay(SgPace *pace, double seconds) {
    int64_t delay = (int64_t)(MIN(seconds, SG_LONGEST_WAIT_SECONDS) * G_USEC_PER_SEC);
    pace->interval = MAX(pace->interval, delay);
}

void sg_pace_back_off(SgPace *pace, int64_t started, int64_t seconds, int64_t now) {
    int64_t until = now + MIN(seconds, SG_LONGEST_WAIT_SECONDS) * G_USEC_PER_SEC;
    pace->paused_until = MAX(pace->paused_until, until);
    /* Requests that were already under way say nothing about the slower pace. */
    if (started >= pace->last_slowed) {
        pace->penalty = CLAMP(2 * MAX(pace->penalty, pace->interval), LEAST_PENALTY, MOST_PENALTY);
        pace->last_slowed = now;
    }
}

void sg_pace_recover(SgPace *pace) {
    int64_t relief = pace->penalty / (pace->penalty > 2 * LEAST_PENALTY ? 3 : 16);
    pace->penalty = pace->penalty > 1000 ? pace->penalty - relief : 0;
}
