/* The user's data from a web server's access log. */
#pragma once

#include "graph/data/log_lines.h"
#include "graph/data/user_data.h"

/* Counts the requests for each URL, as the columns `visits` and `bot_visits`. */
SgDataFile *sg_data_of_access_log(SgInput *input, SgLogParser *parser, const char *name,
                                  GError **error);
