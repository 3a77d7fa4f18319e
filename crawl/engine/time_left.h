/* An estimate of how long a crawl will still take. */
#pragma once

#include "crawl/observer.h"

/* Zeros are its initial state. The last three are sums in which the past fades. */
typedef struct {
    double sampled_at; /* In seconds. */
    uint32_t done;
    uint32_t waiting;
    double recent_seconds;
    double recent_done;
    double recent_found;
} SgTimeLeft;

/* `done` and `waiting` count URLs, and `most_left` is what a limit on the pages still allows. */
SgTimeEstimate sg_time_left_update(SgTimeLeft *left, double now, uint32_t done, uint32_t waiting,
                                   uint32_t most_left);
