/* The body of a message for each channel, as a new text, from events of sg_events_read. Crawled
 * text never becomes markup or a mention. */
#pragma once

#include "graph/table.h"

/* One line: {"text": the summary, "events": the rows}. */
char *sg_json_body(const SgTable *events);

char *sg_mail_body(const SgTable *events);
char *sg_slack_body(const SgTable *events);
char *sg_discord_body(const SgTable *events);
char *sg_teams_body(const SgTable *events);
char *sg_ntfy_body(const SgTable *events);

/* A header line whose value, if it is not ASCII, is written as the encoded words of RFC 2047, with
 * `gap` between them. */
char *sg_encoded_header(const char *name, const char *value, const char *gap);
