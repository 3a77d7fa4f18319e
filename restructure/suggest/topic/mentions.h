/* The places where the phrases that name pages stand in sentences, linked or not. */
#pragma once

#include "restructure/suggest/topic/phrases.h"

/* For SgMention.target: it is in a link, but to no other page of the site. */
#define SG_LINKED_ELSEWHERE (SG_NONE - 1)

/* How a mention is written. */
enum {
    SG_WRITTEN_CAPITAL = 1 << 0, /* But not for beginning a sentence. */
    SG_WRITTEN_INNER_CAPITAL = 1 << 1,
    SG_WRITTEN_WITH_DIGIT = 1 << 2,
    SG_WRITTEN_WITH_SIGN = 1 << 3,
    SG_WRITTEN_AS_CALL = 1 << 4,      /* A bracket follows at once. */
    SG_WRITTEN_JOINED_LEFT = 1 << 5,  /* It is the end or the middle of a longer word. */
    SG_WRITTEN_JOINED_RIGHT = 1 << 6, /* It is the start or the middle of one. */
    SG_WRITTEN_IN_NAME = 1 << 7,      /* It lies within a longer title or anchor. */
};

/* It stands for all those of a page that have the same phrase, spelling and target. */
typedef struct {
    uint32_t phrase;
    uint32_t spelling; /* A hash of its bytes, and of how it is written. */
    uint32_t target;   /* Of the link that it is in; SG_NONE outside links. */
    SgRange range;     /* Of the first, in the page's prose: whole words, fit for an anchor. */
    uint32_t before;   /* The terms of the words around it; 0 at the end of a block. */
    uint32_t after;
    uint8_t written; /* SG_WRITTEN_* */
} SgMention;

/* One ordinary word, such as "people", which may have another meaning wherever it stands. */
static inline bool sg_is_plain_word(const SgPhrases *phrases, const SgMention *mention) {
    return sg_phrase_at(phrases, mention->phrase)->words == 1 && mention->written == 0;
}

typedef struct {
    uint32_t page_count;
    GArray **pages; /* Of SgMention, in order of phrase. NULL for a page that was not read. */
} SgMentions;

/* Reads `text`, as sg_site_text_read does. */
SgMentions *sg_mentions_find(SgSiteText *text, const SgPhrases *phrases, GError **error);
void sg_mentions_free(SgMentions *mentions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgMentions, sg_mentions_free)
