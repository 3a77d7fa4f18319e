/* The last answers before a crawl was stopped may be the first of an outage, which it had no time
 * to notice. Longer runs of odd answers have been checked: see outage.h. */
#pragma once

#include "crawl/record/journal.h"

/* Makes a resumed crawl request again all from the first of those that may not be the site's. */
void sg_drop_doubtful_end(SgJournal *journal);
