/* How one kind of server writes redirects. URLs are escaped, so they cannot inject directives. */
#pragma once

#include "restructure/redirects/pattern_rules.h"

typedef struct {
    const char *heading;
    SgPatternDialect dialect;
    size_t max_rule_length;

    /* Each appends whole lines. A rule keeps a visitor's query, unless either URL has one. Without
     * a target it answers 410. */
    void (*append_rule)(GString *out, const SgRedirect *redirect);
    void (*append_pattern_rule)(GString *out, const SgPatternRule *rule);
} SgRuleSyntax;

extern const SgRuleSyntax sg_nginx_syntax;
extern const SgRuleSyntax sg_apache_syntax;
extern const SgRuleSyntax sg_netlify_syntax; /* _redirects, which Cloudflare reads too. */
