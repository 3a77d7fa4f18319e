/* The notification channels, and the limits of their messages. */
#pragma once

#include "app/monitor/notify/senders.h"

typedef struct {
    const char *name; /* Its key in the configuration. */
    size_t setting;   /* The offset in SgNotifySettings of the pointer that turns it on. */
    char *(*format)(const SgTable *events);
    SgSender *send;
    uint32_t max_events;
    size_t max_bytes; /* Of the body, unless it has a single event. */
} SgChannel;

enum { SG_CHANNEL_COUNT = 7 };
extern const SgChannel sg_channels[SG_CHANNEL_COUNT];

bool sg_channel_is_on(const SgChannel *channel, const SgWatchConfig *config);

/* A new list of the names of its outboxes: none if it is off, and one for each recipient of mail.
 */
char **sg_channel_outboxes(const SgChannel *channel, const SgWatchConfig *config);

/* The SgMessage.address for the outbox at `index` of that list. */
const char *sg_channel_address(const SgChannel *channel, const SgWatchConfig *config, size_t index);
