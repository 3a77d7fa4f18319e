/* Phone and fax numbers. */
#pragma once

#include "search/entities/scan.h"

/* Skips the text of the addresses that the finder has already found. */
void sg_phones_scan(SgEntityFinder *finder);
