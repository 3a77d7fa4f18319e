/* One redirect as a rule for a web server. Its URLs are escaped, so they cannot inject
 * directives. */
#pragma once

#include "restructure/redirects/rule_scope.h"

typedef struct {
    const char *from; /* A path, with or without a query. */
    const char *to;   /* A path or a whole URL. */
    SgRuleScope scope;
} SgRule;

/* Each appends whole lines. The rule keeps a visitor's query, unless either URL has one. */
void sg_append_nginx_rule(GString *out, const SgRule *rule);
void sg_append_apache_rule(GString *out, const SgRule *rule);
