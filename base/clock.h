/* A monotonic clock, which a test can replace. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Zeros are the system's clock. */
typedef struct {
    int64_t (*read)(void *data);
    void *data;
} SgClock;

/* In microseconds. */
static inline int64_t sg_clock_now(SgClock clock) {
    return clock.read ? clock.read(clock.data) : g_get_monotonic_time();
}
