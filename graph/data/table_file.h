/* The user's data from a table: an export of Search Console, an analytics service or a backlink
 * tool, or any other with a column of URLs or paths. */
#pragma once

#include "graph/data/user_data.h"
#include "graph/readers/url_table.h"

SgDataFile *sg_data_of_table(const SgUrlTable *table, const char *name, GError **error);
