/* What a rule in _redirects cannot say. It has no conditions: it fires whatever further parameters
 * a request has, and on Netlify with or without a last slash. */
#pragma once

#include "restructure/redirects/redirects.h"

typedef struct SgNetlifyLimits SgNetlifyLimits;

SgNetlifyLimits *sg_netlify_limits_new(const SgVersion *new);
void sg_netlify_limits_free(SgNetlifyLimits *limits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgNetlifyLimits, sg_netlify_limits_free)

/* Why the redirect can have no rule, or NULL. */
const char *sg_netlify_obstacle(const SgNetlifyLimits *limits, const SgRedirect *redirect);

/* For a GPtrArray of SgRedirect: rules with more parameters come first. */
int sg_netlify_rule_order(const void *a, const void *b);
