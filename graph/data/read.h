/* Reads a file of the user's data, whatever its kind. */
#pragma once

#include "graph/data/user_data.h"
#include "graph/readers/input.h"

/* A table with a column of URLs or paths, a zip file that holds one, or an access log. Any of them
 * may be gzipped. */
SgDataFile *sg_data_file_read(const char *path, GError **error);
SgDataFile *sg_data_of_input(SgInput *input, GError **error);
