/* Classifies a site whose responses are already stored: an archive, or merged shards. */
#pragma once

#include "graph/site_builder.h"

/* Replays a crawl from `roots`, an array of URL numbers, and then takes in the other pages. */
void sg_classify_recorded(SgSiteBuilder *builder, int responses_fd, const GArray *roots);
