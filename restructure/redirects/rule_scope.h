/* Which requests a redirect rule may catch besides its own address. Visitors bring parameters of
 * their own, such as utm_source, but some parameters choose another page. */
#pragma once

#include "restructure/diff/pairing.h"

typedef struct {
    bool is_literal; /* It must catch only its address as written: another spelling is a page. */
    char *
        *excluded_names; /* NULL-ended: the names of the parameters with which it must not fire. */
} SgRuleScope;

typedef struct SgRuleScopes SgRuleScopes;

/* Learns the parameters that matter from the addresses of both versions. */
SgRuleScopes *sg_rule_scopes_new(const SgPairing *pairing);
void sg_rule_scopes_free(SgRuleScopes *scopes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgRuleScopes, sg_rule_scopes_free)

/* For a rule that starts at `from`. The caller frees `excluded_names`. */
SgRuleScope sg_rule_scope(const SgRuleScopes *scopes, const char *from);

/* Whether a rule that starts at `from` catches `path`, which has more parameters, as well. */
bool sg_rule_matches(const SgRuleScopes *scopes, const char *from, const char *path);
