/* E-mail addresses, plain or obfuscated as "name [at] example [dot] org". */
#pragma once

#include "search/entities/scan.h"

void sg_emails_scan(SgEntityFinder *finder);
