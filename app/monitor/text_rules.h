/* How a site's pages are read: its patterns, its language, and the text to ignore. */
#pragma once

#include "app/monitor/config.h"
#include "page/words/languages.h"
#include "search/pattern/patterns.h"

/* Raise it when the same page gives other passages or matches than before. Pages that an earlier
 * version read are then read again without events. */
enum { SG_READER_VERSION = 2 };

/* Threads may share it. */
typedef struct {
    SgPatterns *patterns; /* Or NULL. */
    SgLanguages *languages;
    GPtrArray *ignored; /* Of GRegex. */
    int64_t digest;     /* Changes whenever the same page could give other text or matches. */
} SgTextRules;

/* It borrows `languages`. */
SgTextRules *sg_text_rules_new(const SgWatchConfig *config, const SgWatchedSite *site,
                               SgLanguages *languages, GError **error);
void sg_text_rules_free(SgTextRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgTextRules, sg_text_rules_free)

/* A digest that changes with the rules, and with all that decides what the site's crawl finds. */
int64_t sg_settings_digest(const SgWatchedSite *site, const SgTextRules *rules);
/* The same for only the addresses where it starts. */
int64_t sg_addresses_digest(const SgWatchedSite *site);

/* A new copy of a segment without what is ignored. */
char *sg_text_rules_strip(const SgTextRules *rules, const char *text);

/* The same, and without spaces. A segment counts as changed only if this differs. */
char *sg_text_rules_normalize(const SgTextRules *rules, const char *text);

/* The digest of that; 0 if nothing is left. */
int64_t sg_text_rules_digest(const SgTextRules *rules, const char *text);

/* Never 0. Histories hold these, so the function must not change. */
int64_t sg_digest(const void *bytes, size_t length);
