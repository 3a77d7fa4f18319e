/* Phone and fax numbers. A national number gets its country from the first of these that applies:
 *
 * 1. An address just before it.
 * 2. The host's top-level domain.
 * 3. The page's `lang`, unless it is "en", "en-US", or German on an Austrian or Swiss page.
 * 4. The page's addresses and international numbers, if they agree; or else "en-US".
 * 5. The same number written in full elsewhere on the searched pages, or the only country that
 *    their numbers have.
 *
 * The lengths of numbers come from the table of country.h. In its place, libphonenumber 8.12 fixed
 * none of the test cases and broke one, added 4 ms to the start of every command, and needs C++ and
 * protobuf. Its own matcher found 31 of the 42 numbers in those cases, and 10 false ones. */
#pragma once

#include "search/entities/scan.h"

/* Skips the text of the addresses that the finder has already found. */
void sg_phones_scan(SgEntityFinder *finder);
