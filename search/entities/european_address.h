/* Reads addresses by the table of european_forms.h. */
#pragma once

#include "search/entities/scan.h"

typedef struct {
    SgScanSpan span;
    SgScanSpan postcode;
    const char *postcode_form; /* As in SgEuropeanForm. */
    const SgCountry *country;  /* NULL if the address does not show it. */
} SgEuropeanAddress;

/* The address whose postcode begins with the digit at `at`. It starts at `from` or later. */
bool sg_european_address_at(SgEntityFinder *finder, size_t at, size_t from,
                            SgEuropeanAddress *address);

/* The street and town that stand before the name of `country`, which is at `at`. */
bool sg_address_before_country(SgEntityFinder *finder, size_t at, size_t from,
                               const SgCountry *country, SgScanSpan *address);

/* The street and town, in the page's country, whose house number begins at `at`. */
bool sg_european_street_at(SgEntityFinder *finder, size_t at, size_t from, SgScanSpan *address);
