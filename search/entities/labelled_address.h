/* Reads what follows a label such as "Address:", where any street and town will do. */
#pragma once

#include "search/entities/scan.h"

/* `at` is a colon or the end of a line, which may end a label. */
bool sg_labelled_address_at(SgEntityFinder *finder, size_t at, SgScanSpan *address);
