/* The user's own sections, from a file of `name: regex` lines. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;
    GPtrArray *names;    /* Several lines may give the same name. */
    GPtrArray *patterns; /* Of GRegex, for graph/url_filter.h. */
} SgSectionRules;

/* An error names the line. */
SgSectionRules *sg_section_rules_read(const char *path, GError **error);
void sg_section_rules_free(SgSectionRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgSectionRules, sg_section_rules_free)

/* The index of the first rule that matches, or -1. */
int sg_section_rule_of(const SgSectionRules *rules, const char *url);
