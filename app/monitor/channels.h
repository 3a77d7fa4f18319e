/* The notification channels: a webhook, e-mail, and the user's command. */
#pragma once

#include "app/monitor/config.h"
#include "graph/table.h"

#include <stdatomic.h>

typedef struct {
    const char *name; /* Its key in the configuration, and that of its outbox in the history. */
    size_t setting;   /* The offset in SgNotifySettings of the pointer that turns it on. */
    /* Sends one message of events from sg_events_read. An error holds no secret. */
    bool (*send)(const SgWatchConfig *config, const SgTable *events, const atomic_bool *stop,
                 GError **error);
} SgChannel;

enum { SG_CHANNEL_COUNT = 3 };
extern const SgChannel sg_channels[SG_CHANNEL_COUNT];

static inline bool sg_channel_is_on(const SgChannel *channel, const SgWatchConfig *config) {
    return *(void *const *)((const char *)&config->notify + channel->setting);
}
