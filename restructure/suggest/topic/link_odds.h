/* The log-odds that the site's authors would make a mention a link: a logistic model. */
#pragma once

#include "restructure/suggest/topic/habits.h"

typedef struct {
    uint32_t source;
    const SgMention *mention;
    const SgSense *sense;
    uint32_t other_mentions; /* Of the same page in the source, by other words. */
    double odds;
} SgLinkCandidate;

/* The part that the words alone give. It is cheap. */
double sg_odds_of_words(const SgHabits *habits, const SgLinkCandidate *candidate);

/* The part that the two pages give, by their topics and their links. */
double sg_odds_of_pages(const SgHabits *habits, const SgLinkCandidate *candidate);
