#include "crawl/fetch/congestion.h"

#include <glib.h>

enum {
    LEAST_ROUND_RESPONSES = 3,
    MOST_ROUND_RESPONSES = 6,
    TOLERANCE = G_USEC_PER_SEC / 10, /* The network and our own work cause delays like this. */
};

SgCongestion sg_congestion_new(void) {
    return (SgCongestion){.limit = UINT_MAX, .quickest = INT64_MAX};
}

static void end_round(SgCongestion *congestion, int64_t now) {
    int64_t time = congestion->round.quickest;
    unsigned transfers = MIN(congestion->round.most_transfers, congestion->limit);
    bool is_slow = time > 2 * MAX(congestion->quickest, congestion->unloaded_time) + TOLERANCE;
    bool is_recovering = time < congestion->last_round - congestion->last_round / 10;
    if (!is_slow) {
        if (transfers == congestion->limit)
            congestion->limit += congestion->is_doubling ? transfers : 1;
    } else if (transfers > 1) {
        congestion->limit = transfers / 2;
        congestion->is_doubling = false;
        congestion->round.began = now; /* Requests under way say nothing about the new limit. */
    } else if (!is_recovering) {
        congestion->unloaded_time = time;
        congestion->limit = 2;
        congestion->is_doubling = true;
    }
    congestion->last_round = time;
    congestion->round.responses = congestion->round.most_transfers = 0;
}

void sg_congestion_note(SgCongestion *congestion, int64_t started, int64_t now,
                        unsigned transfers) {
    int64_t time = now - started;
    congestion->quickest = MIN(congestion->quickest, time);
    if (started < congestion->round.began)
        return;
    if (congestion->round.responses++ == 0 || time < congestion->round.quickest)
        congestion->round.quickest = time;
    congestion->round.most_transfers = MAX(congestion->round.most_transfers, transfers);
    if (congestion->round.responses >=
        CLAMP(congestion->limit, LEAST_ROUND_RESPONSES, MOST_ROUND_RESPONSES))
        end_round(congestion, now);
}
