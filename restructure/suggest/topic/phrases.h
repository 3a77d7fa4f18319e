/* The phrases that may stand for a page: its title, parts of that, and the texts of links to it. */
#pragma once

#include "metrics/text/site_text.h"

/* How a phrase names a page. */
enum {
    SG_NAME_TITLE = 1 << 0,
    SG_NAME_TITLE_PART = 1 << 1,  /* What punctuation sets apart: "re" of "re — Expressions". */
    SG_NAME_TITLE_WORDS = 1 << 2, /* Any other run of its words. */
    SG_NAME_ANCHOR = 1 << 3,
    SG_NAME_ANCHOR_START = 1 << 4, /* "os.path" of "os.path.join". */
    SG_NAME_FROM_TITLE = SG_NAME_TITLE | SG_NAME_TITLE_PART | SG_NAME_TITLE_WORDS,
};

typedef struct {
    uint32_t phrase;
    uint32_t page;
    uint32_t kinds; /* SG_NAME_* */
} SgName;

/* The phrases form a trie: each is a shorter one, or SG_NONE, and a further term. */
typedef struct {
    uint32_t shorter;
    uint32_t term;
    uint8_t words;
    uint8_t kinds; /* Of all its names; 0 if it only begins other phrases. */
} SgPhrase;

typedef struct {
    GArray *phrases;     /* Of SgPhrase. */
    GArray *names;       /* Of SgName, perhaps with repeats. */
    uint32_t *titles;    /* By page: the phrase of its title, or SG_NONE. */
    GHashTable *numbers; /* Of phrases, plus 1, by a hash of the last step. */
} SgPhrases;

/* For the pages that are true in `targets`. Each single word of its title names `wanted` too,
 * unless that is SG_NONE. */
SgPhrases *sg_phrases_new(const SgSiteText *text, const bool *targets, uint32_t wanted);
void sg_phrases_free(SgPhrases *phrases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgPhrases, sg_phrases_free)

static inline const SgPhrase *sg_phrase_at(const SgPhrases *phrases, uint32_t phrase) {
    return &g_array_index(phrases->phrases, SgPhrase, phrase);
}

/* The phrase that `shorter` becomes with `token` of `text`, or SG_NONE. Unless `shorter` is
 * SG_NONE, its last word is the token before. */
uint32_t sg_phrase_extend(const SgPhrases *phrases, uint32_t shorter, const char *text,
                          const SgToken *token);

/* Whether `token` and the one before make one word for a reader, as in "pg_dump" or "add-on". */
bool sg_is_joined(const char *text, const SgToken *token);
