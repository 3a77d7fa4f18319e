/* The user's data from a web server's access log, in the Common or Combined Log Format that Apache
 * and nginx write by default. */
#pragma once

#include "graph/data/user_data.h"
#include "graph/readers/input.h"

bool sg_is_access_log(SgInput *input);

/* Counts the requests for each URL, as the columns `visits` and `bot_visits`. */
SgDataFile *sg_data_of_access_log(SgInput *input, const char *name, GError **error);
