/* The state and helpers that the recognisers of e-mail addresses, phones and addresses share. */
#pragma once

#include "search/dates/dates.h"
#include "search/entities/entity.h"
#include "search/pattern/regex.h"

struct SgEntityFinder {
    const char *text; /* With newlines between its segments, and a NUL at its end. */
    size_t length;
    const SgCountry *country;
    SgDateOrder date_order;

    GArray *found;  /* Of SgEntity. */
    GString *value; /* The value of the entity being read. */
    GStringChunk *values;
    GString *joined; /* Holds the text. */
    GHashTable *regexes;
    SgRegexScratch *scratch;
};

typedef struct {
    size_t start;
    size_t end;
} SgScanSpan;

/* NUL outside the text, so that looking around needs no checks. */
static inline char sg_scan_at(const SgEntityFinder *finder, size_t at) {
    return at < finder->length ? finder->text[at] : '\0';
}

/* These take a regular expression that is a string constant, and compile it once. They search a
 * bounded window, so a scan stays linear. Letter case is ignored until (?-i). `match` may be
 * NULL. */

/* For an expression that begins with \G: whether it matches at `at`. */
bool sg_scan_after(SgEntityFinder *finder, const char *expression, size_t at, SgScanSpan *match);

/* For one that ends with \z: whether it matches up to `at`, within the last `window` bytes. */
bool sg_scan_before(SgEntityFinder *finder, const char *expression, size_t at, size_t window,
                    SgScanSpan *match);

/* Records an entity whose value is finder->value. */
void sg_scan_add(SgEntityFinder *finder, SgEntityType type, SgScanSpan span,
                 const SgCountry *country);
