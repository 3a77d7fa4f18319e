/* A message that is refused for its size or its content is halved, until one event is to blame.
 * That event is sent with a short text, and then with only its link. If that is refused too, the
 * event is set aside. */
#include "app/monitor/notify/delivery.h"

#include "app/monitor/notify/outbox.h"
#include "viz/wording.h"

#include <string.h>

typedef struct {
    const SgDelivery *delivery;
    SgHistory *history;
    const char *name;
    const char *address;
    /* The limits of the next message. They fall below the channel's when one is refused. */
    uint32_t max_events;
    size_t max_bytes;
    size_t refused_count;
    char *refusal; /* The latest. */
} Outbox;

static SgSendResult send_body(const Outbox *outbox, const SgTable *events, const char *body,
                              GError **error) {
    const SgDelivery *delivery = outbox->delivery;
    SgMessage message = {delivery->config, outbox->address, events, body, delivery->stop};
    return delivery->channel->send(&message, error);
}

static bool may_depend_on_content(SgSendResult result) {
    return result == SG_TOO_LARGE || result == SG_CONTENT_REFUSED || result == SG_FORBIDDEN;
}

/* Returns whether the table's only event has become shorter. */
static bool shorten_event(SgTable *event, size_t max_text) {
    static const char *const columns[] = {"text", "old_text", "urls"};
    bool is_shorter = false;
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        SgCell *cell = sg_table_find(event, columns[i])->cells;
        if (!cell->text || strlen(cell->text) <= max_text)
            continue;
        g_autofree char *start = sg_shortened(cell->text, max_text);
        bool is_list = g_str_equal(columns[i], "urls");
        cell->text = is_list ? sg_table_cells(event, "url")->text : sg_table_keep(event, start);
        is_shorter = true;
    }
    return is_shorter;
}

static SgSendResult send_shortened(const Outbox *outbox, SgTable *event, SgSendResult result) {
    static const size_t lengths[] = {300, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths) && may_depend_on_content(result); i++) {
        if (!shorten_event(event, lengths[i]))
            continue;
        g_autofree char *body = outbox->delivery->channel->format(event);
        result = send_body(outbox, event, body, NULL);
    }
    return result;
}

static void set_aside(Outbox *outbox, const SgTable *events, const GError *cause, bool has_link) {
    g_free(outbox->refusal);
    outbox->refusal = g_strconcat(
        cause->message, has_link ? ", so it got the link without the whole text" : NULL, NULL);
    outbox->refused_count += events->row_count;
    sg_outbox_remove(outbox->history, outbox->name, events, outbox->refusal);
}

/* Sends the events, or lowers the limits for the next try. Fails if they must wait. */
static bool send_or_split(Outbox *outbox, SgTable *events, GError **error) {
    const SgChannel *channel = outbox->delivery->channel;
    size_t count = events->row_count;
    g_autofree char *body = channel->format(events);
    size_t bytes = strlen(body);
    if (bytes > outbox->max_bytes && count > 1) {
        outbox->max_events = (uint32_t)MAX(count * outbox->max_bytes / bytes, 1);
        return true;
    }
    g_autoptr(GError) cause = NULL;
    SgSendResult result = send_body(outbox, events, body, &cause);
    if (may_depend_on_content(result) && count > 1) {
        outbox->max_events = (uint32_t)count / 2;
        outbox->max_bytes = result == SG_TOO_LARGE ? bytes / 2 : outbox->max_bytes;
        return true;
    }
    result = send_shortened(outbox, events, result);
    if (result == SG_SEND_FAILED || result == SG_FORBIDDEN) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (cause) {
        set_aside(outbox, events, cause, result == SG_SENT);
    } else {
        sg_outbox_remove(outbox->history, outbox->name, events, NULL);
        outbox->max_events = MIN(outbox->max_events * 2, channel->max_events);
    }
    return true;
}

static bool drain(Outbox *outbox, GError **error) {
    for (;;) {
        SgEventFilter filter = {.kinds = outbox->delivery->config->notify.kinds,
                                .limit = outbox->max_events};
        g_autoptr(SgTable) events = sg_outbox_peek(outbox->history, outbox->name, filter, error);
        if (!events || events->row_count == 0)
            return events;
        if (!send_or_split(outbox, events, error))
            return false;
    }
}

static void report_failure(const SgDelivery *delivery, const char *name, GError *error) {
    g_prefix_error(&error, "%s: the events are kept for another try: ", name);
    delivery->notice(delivery->data, error->message);
}

static bool drain_and_report(Outbox *outbox) {
    const SgDelivery *delivery = outbox->delivery;
    g_autoptr(GError) error = NULL;
    bool is_empty = drain(outbox, &error);
    if (outbox->refusal) {
        g_autofree char *message = g_strdup_printf(
            "%s refused %s, which the history keeps and marks as refused: %s", outbox->name,
            sg_counted((double)outbox->refused_count, "event").text, outbox->refusal);
        delivery->notice(delivery->data, message);
        g_free(outbox->refusal);
    }
    if (!is_empty)
        report_failure(delivery, outbox->name, error);
    return is_empty;
}

bool sg_deliver(const SgDelivery *delivery) {
    const SgChannel *channel = delivery->channel;
    g_autoptr(GError) error = NULL;
    g_autoptr(SgHistory) history = sg_history_open(delivery->config->state, true, &error);
    if (!history) {
        report_failure(delivery, channel->name, error);
        return false;
    }
    bool is_done = true;
    g_auto(GStrv) names = sg_channel_outboxes(channel, delivery->config);
    for (size_t i = 0; names[i]; i++) {
        Outbox outbox = {delivery,
                         history,
                         names[i],
                         sg_channel_address(channel, delivery->config, i),
                         .max_events = channel->max_events,
                         .max_bytes = channel->max_bytes};
        is_done &= drain_and_report(&outbox);
    }
    return is_done;
}
