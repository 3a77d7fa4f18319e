/* Empties the outboxes of a channel, so that no event holds up those behind it. */
#pragma once

#include "app/monitor/notify/channels.h"

typedef struct {
    const SgChannel *channel;
    const SgWatchConfig *config;
    const atomic_bool *stop;
    void (*notice)(void *data, const char *message); /* Told of each failure and refusal. */
    void *data;
} SgDelivery;

/* Returns false if events are left for another try. */
bool sg_deliver(const SgDelivery *delivery);
