/* The parameters in the query of a path. */
#pragma once

#include <stdbool.h>

/* A new NULL-ended array of each "name=value", as written. It is empty without a query. */
char **sg_query_parameters(const char *path);

/* The same without the values. */
char **sg_query_names(const char *path);

/* Whether `path` is `shorter` with more parameters. */
bool sg_address_extends(const char *path, const char *shorter);

/* A new string that is the same for paths that a server takes for the same: those that differ only
 * in their escapes and in the order of their parameters. */
char *sg_address_meaning(const char *path);

/* A new string with the path and the names of its parameters, but not their values. */
char *sg_address_without_values(const char *path);
