#include "crawl/engine/time_left.h"

#include <math.h>

enum { LEAST_SECONDS = 2, FADING_SECONDS = 20 };

#define MOST_GROWTH 0.5

SgTimeEstimate sg_time_left_update(SgTimeLeft *left, double now, uint32_t done, uint32_t waiting,
                                   uint32_t most_left) {
    if (left->sampled_at > 0) {
        double seconds = now - left->sampled_at;
        /* A short crawl forgets sooner, as its first pages reveal most of the site. */
        double kept = exp(-seconds / fmin(FADING_SECONDS, fmax(now / 4, 2 * LEAST_SECONDS)));
        double newly_done = (double)done - left->done;
        left->recent_seconds = kept * left->recent_seconds + seconds;
        left->recent_done = kept * left->recent_done + newly_done;
        left->recent_found = kept * left->recent_found + newly_done + waiting - left->waiting;
    }
    left->sampled_at = now;
    left->done = done;
    left->waiting = waiting;
    if (left->recent_seconds < LEAST_SECONDS || left->recent_done < 1 || waiting == 0)
        return (SgTimeEstimate){0};

    /* Each URL reveals `growth` others, and so does each of those: a geometric series. */
    double growth = fmax(left->recent_found / left->recent_done, 0);
    double urls = growth > MOST_GROWTH ? waiting : waiting / (1 - growth);
    return (SgTimeEstimate){fmin(urls, most_left) * left->recent_seconds / left->recent_done,
                            growth > MOST_GROWTH && urls < most_left};
}
