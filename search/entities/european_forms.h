/* How each country of continental Europe writes its postcodes and streets. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Regular expressions for a street that a word such as "rue" or "-gatan" marks as one. */
typedef struct {
    const char *before; /* Ends with \z. */
    const char *after;  /* Begins with \G. */
} SgStreetForm;

/* These are used in every country. */
extern const SgStreetForm sg_english_street;
extern const SgStreetForm sg_post_box;

typedef struct {
    const char *country;
    const char *prefixes; /* Of its postcodes, as in "DK-2100". */
    const char *postcode; /* '#' is a digit, '@' a capital letter, and a space is optional. */
    const SgStreetForm *street;
    bool is_distinctive; /* No other country, and no other number, looks like its postcode. */
    bool is_borrowed;    /* Its street words say nothing of the country: "rue" in Belgium. */
    bool town_first;     /* The street often follows the town. */
} SgEuropeanForm;

/* A country has a row for each of its languages. The last row has no `country`. */
extern const SgEuropeanForm sg_european_forms[];
