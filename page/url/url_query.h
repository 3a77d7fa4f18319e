/* The parameters of a query exactly as written, which is what a server's redirect rules match.
 * url_path.h gives them decoded. */
#pragma once

#include <stdbool.h>

/* A new NULL-ended array of each "name=value", as written. It is empty without a query. */
char **sg_query_parameters(const char *path);

/* The same without the values. */
char **sg_query_names(const char *path);

/* Whether `path` is `shorter` with more parameters. */
bool sg_path_adds_parameters(const char *path, const char *shorter);

/* A new string that is the same for paths that a server takes for the same: those that differ only
 * in their escapes and in the order of their parameters. */
char *sg_normalized_path(const char *path);

/* A new string with the path and the names of its parameters, but not their values. */
char *sg_path_without_values(const char *path);
