/* Finds the rules that stand for many redirects at once. */
#pragma once

#include "restructure/redirects/rule_shapes.h"

typedef struct {
    const char *path;
    SgRuleScope scope; /* Borrowed. */
} SgListedUrl;

typedef struct {
    SgRuleShape shape;
    char **excluded_names; /* Borrowed: the parameters with which a source with a query must not
                              fire. */
    guint count;           /* Of the redirects that it stands for. */

    /* An open rule fires for all that has its shape, except the `listed` URLs. A closed rule fires
     * for those alone. In _redirects every rule is open, and the exceptions that have rules of
     * their own are not listed, since those come first. */
    bool is_closed;
    GArray *listed; /* Of SgListedUrl. */
} SgPatternRule;

/* A new array of SgPatternRule, which borrows from its arguments. Each gives every URL that either
 * version knows the answer that single rules would give. Sets `is_covered` for each of `redirects`
 * that needs no other rule. */
GArray *sg_find_pattern_rules(const SgPairing *pairing, const GArray *redirects,
                              SgPatternDialect dialect, bool *is_covered);
