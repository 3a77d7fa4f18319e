/* Regular expressions for a request as it was sent, fit to stand in double quotes. In Apache the
 * address has a space after it, so each takes the expressions for its end. */
#pragma once

#include "restructure/redirects/rule_shapes.h"

typedef struct {
    const char *address; /* Matches the end of the address. */
    const char *path;    /* Matches that, or a question mark. */
} SgRegexEnds;

extern const SgRegexEnds sg_ends_of_uri;

/* For one URL. */
void sg_append_url_regex(GString *out, const char *path, SgRuleScope scope, SgRegexEnds ends);

/* For the source of a shape, with a group for each placeholder. A source with a query must have
 * none of the `excluded_names`. SG_PLACEHOLDERS gives what a host of that dialect would match. */
void sg_append_shape_regex(GString *out, const SgRuleShape *shape, char **excluded_names,
                           SgPatternDialect dialect, SgRegexEnds ends);
