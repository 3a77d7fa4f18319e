/* How many requests a server can take at once, judged by its response times in microseconds.
 *
 * Responses are judged in rounds, each by its quickest: under load every request waits, whereas one
 * slow page delays no other. A slow round halves the limit, and a quick one raises it. What is
 * still as slow with one request at a time is not caused by the crawl, and becomes the norm. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    unsigned limit; /* UINT_MAX until the server has been slow. */
    bool is_doubling;
    int64_t quickest;      /* Of all responses. */
    int64_t unloaded_time; /* Of slow pages, one at a time; or 0. */
    int64_t last_round;    /* Its quickest. */
    struct {
        int64_t began;
        unsigned responses;
        unsigned most_transfers;
        int64_t quickest;
    } round;
} SgCongestion;

SgCongestion sg_congestion_new(void);

/* A page that was requested at `started` has come, as one of `transfers` under way. */
void sg_congestion_note(SgCongestion *congestion, int64_t started, int64_t now, unsigned transfers);
