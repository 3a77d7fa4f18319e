/* What a column of the user's data measures, judged by its name in the languages of the usual
 * exports. That decides how its rows are combined, and whether it can rank pages. */
#pragma once

#include <stdbool.h>

typedef enum {
    /* These rank pages by default, the first before the others. */
    SG_MEASURE_CLICKS,
    SG_MEASURE_VISITS,
    SG_MEASURE_VIEWS,
    SG_MEASURE_USERS,
    SG_MEASURE_BACKLINKS,
    SG_MEASURE_REFERRING_DOMAINS,

    SG_MEASURE_IMPRESSIONS,
    SG_MEASURE_AMOUNT,  /* Any other number that adds up. */
    SG_MEASURE_AVERAGE, /* A rate, position or score: it is averaged. */
    SG_MEASURE_LABEL,   /* A text, code or date: the first one is kept. */
    SG_MEASURE_COUNT,
} SgMeasure;

/* As a store has them. NULL-terminated. */
extern const char *const sg_measure_names[SG_MEASURE_COUNT + 1];

static inline bool sg_measure_adds_up(SgMeasure measure) {
    return measure <= SG_MEASURE_AMOUNT;
}

/* The measure of a column of numbers, from its name in snake_case. */
SgMeasure sg_measure_of(const char *name);

/* A header as a column's name, in a new string that may be empty. Letters of any script stay. */
char *sg_snake_case(const char *header);
