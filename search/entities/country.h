/* Countries, as far as phone numbers and addresses need them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char domain[3];     /* Its top-level domain. */
    char language[3];   /* One that suggests this country, or empty. */
    char code[4];       /* Its calling code. */
    uint8_t min_digits; /* Digits after the calling code. */
    uint8_t max_digits;
    bool has_trunk_zero; /* National numbers are dialled with the trunk prefix 0. */
} SgCountry;

/* What a page's URL suggests, or else its `lang`. NULL if neither does. */
const SgCountry *sg_country_of_page(const char *language, const char *url);

/* The country whose calling code begins `digits`, or NULL. */
const SgCountry *sg_country_of_number(const char *digits);

/* By a top-level domain or ISO 3166 code, in any letter case; NULL if it is not known. */
const SgCountry *sg_country_named(const char *code);

/* The country whose name, in English or its own language, `text` begins with; or NULL. It knows
 * those whose addresses have no other sure mark. */
const SgCountry *sg_country_name_at(const char *text);

/* Sets `number` to the E.164 form of `digits` as dialled within `country`. False, with `number`
 * untouched, if the country is NULL or has no such number. */
bool sg_country_format_e164(const SgCountry *country, const char *digits, GString *number);
