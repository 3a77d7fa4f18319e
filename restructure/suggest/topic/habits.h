/* A site's habits of linking: which pages each phrase stands for (its senses), and how often the
 * site makes it a link, by its spelling and by the words around it. All counts are of pages. */
#pragma once

#include "restructure/suggest/topic/mentions.h"

typedef struct {
    uint32_t phrase;
    uint32_t page;
    uint32_t kinds;    /* SG_NAME_*; 0 if the phrase only stands within links to the page. */
    uint32_t linked;   /* The phrase links to the page. */
    uint32_t unlinked; /* It stands there, and nothing links to the page. */
    float coverage;    /* The share of the title's information that it has; 0 if not from there. */
    bool is_on_page;   /* The page itself has it in a sentence. */
} SgSense;

typedef struct {
    uint32_t first_sense; /* The likeliest comes first. */
    uint32_t sense_count;
    uint32_t titles; /* That have it. */
    uint32_t linked; /* To anywhere. */
} SgPhraseUse;

typedef struct {
    uint32_t linked;
    uint32_t unlinked;
} SgLinkCounts;

typedef enum {
    SG_BY_LOOK, /* Capitals, signs and length. */
    SG_BY_WORD_BEFORE,
    SG_BY_WORD_AFTER,
    SG_CONTEXT_COUNT,
} SgContext;

typedef struct {
    const SgSiteText *text;
    const SgPhrases *phrases;
    const SgMentions *mentions;
    SgPhraseUse *uses;  /* By phrase. */
    GArray *senses;     /* Of SgSense. */
    SgGraph *prose;     /* The links that stand in sentences, among all pages. */
    GHashTable *places; /* In `counts`, plus 1, by a hash of what is counted. */
    GArray *counts;     /* Of SgLinkCounts. */
} SgHabits;

/* Borrows its arguments. Only the pages that are true in `targets` become senses. */
SgHabits *sg_habits_learn(const SgSiteText *text, const SgPhrases *phrases,
                          const SgMentions *mentions, const bool *targets);
void sg_habits_free(SgHabits *habits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgHabits, sg_habits_free)

static inline const SgSense *sg_sense_at(const SgHabits *habits, uint32_t phrase, uint32_t index) {
    return &g_array_index(habits->senses, SgSense, habits->uses[phrase].first_sense + index);
}

/* How often the very spelling of `mention` links to `page`, and how often to none of its senses. */
SgLinkCounts sg_counts_of_spelling(const SgHabits *habits, const SgMention *mention, uint32_t page);

/* How often names of the kind of `sense` link to their page in the context that `mention` has. */
SgLinkCounts sg_counts_of_context(const SgHabits *habits, const SgMention *mention,
                                  const SgSense *sense, SgContext context);

/* Whether there is any link from one page to the other. Orphans count as having none. */
bool sg_links_to(const SgSite *site, uint32_t source, uint32_t target);
