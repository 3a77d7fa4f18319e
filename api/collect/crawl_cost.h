/* What a crawl costs, in words. Each function returns a new string. */
#pragma once

#include "crawl/observer.h"

/* As "about 4 min left" or "over 2 h 10 min left". NULL if it is unknown. */
char *sg_describe_time_left(SgTimeEstimate estimate);

/* The requests made and saved. NULL if none was made: for a folder, an import or a store. */
char *sg_describe_requests(const SgSite *site);
