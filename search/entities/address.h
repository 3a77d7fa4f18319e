/* Postal addresses and their postcodes. */
#pragma once

#include "search/entities/scan.h"

/* Adds them in the order of the text, each address before its postcode. */
void sg_addresses_scan(SgEntityFinder *finder);

/* Sets `value` to an address on one line, its parts joined by commas. */
void sg_address_normalise(const char *text, size_t length, GString *value);

/* A new string that is the same for all spellings of one address. */
char *sg_address_key(const char *value);
