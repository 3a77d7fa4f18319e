/* The lines of a web server's access log: the Common and Combined Log Formats of Apache and nginx,
 * the W3C Extended Log File Format of IIS, or a JSON object on each line. */
#pragma once

#include "graph/readers/input.h"

/* Its texts last until the next line is parsed. */
typedef struct {
    const char *method;
    const char *host; /* NULL if the log does not say. */
    const char *target;
    const char *query; /* Where the log keeps it apart from the target; otherwise NULL. */
    long status;
    const char *agent; /* NULL if the log does not say. */
} SgLogRequest;

typedef enum { SG_LOG_REQUEST, SG_LOG_OTHER_ENTRY, SG_LOG_UNREADABLE } SgLogLineKind;

typedef struct SgLogParser SgLogParser;

/* A parser for the format of the input's first lines, or NULL if they are those of no log. */
SgLogParser *sg_log_parser_new(SgInput *input);
void sg_log_parser_free(SgLogParser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgLogParser, sg_log_parser_free)

/* May change `line`, and point `request` into it. */
SgLogLineKind sg_log_parse(SgLogParser *parser, char *line, SgLogRequest *request);
