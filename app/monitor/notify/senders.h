/* Sending one message: by HTTP, by mail, or to the user's command. An error holds no secret. */
#pragma once

#include "app/monitor/settings.h"
#include "graph/table.h"

#include <stdatomic.h>

typedef struct {
    const SgWatchConfig *config;
    const char *address;   /* A URL, or one recipient of mail. */
    const SgTable *events; /* From sg_events_read. */
    const char *body;
    const atomic_bool *stop;
} SgMessage;

typedef enum {
    SG_SENT,
    SG_SEND_FAILED, /* The same message may arrive later, or once a setting is corrected. */
    SG_TOO_LARGE,
    SG_CONTENT_REFUSED,
    SG_FORBIDDEN, /* Either the sender is refused, or a firewall dislikes the content. */
    SG_NO_SUCH_RECIPIENT,
} SgSendResult;

/* It sets `error` unless the message was sent. */
typedef SgSendResult SgSender(const SgMessage *message, GError **error);

SgSender sg_post_json, sg_post_to_ntfy, sg_send_mail, sg_send_to_command;
