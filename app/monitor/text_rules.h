/* How a site's pages are read: its patterns, its language, and the text to ignore. */
#pragma once

#include "app/monitor/config.h"
#include "page/words/languages.h"
#include "search/pattern/patterns.h"

/* Threads may share it. */
typedef struct {
    SgPatterns *patterns; /* Or NULL. */
    SgLanguages *languages;
    GPtrArray *ignored; /* Of GRegex. */
    int64_t digest;     /* Changes whenever the same page could give other text or matches. */
} SgTextRules;

/* It borrows `languages`. */
SgTextRules *sg_text_rules_new(const SgWatchedSite *site, SgLanguages *languages, GError **error);
void sg_text_rules_free(SgTextRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgTextRules, sg_text_rules_free)

/* A new copy of a segment without what is ignored. */
char *sg_text_rules_strip(const SgTextRules *rules, const char *text);

/* The same, and without spaces. A segment counts as changed only if this differs. */
char *sg_text_rules_normalize(const SgTextRules *rules, const char *text);

/* The digest of that; 0 if nothing is left. */
int64_t sg_text_rules_digest(const SgTextRules *rules, const char *text);

/* Never 0. Histories hold these, so the function must not change. */
int64_t sg_digest(const void *bytes, size_t length);
