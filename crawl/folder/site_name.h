/* What a site calls itself. */
#pragma once

#include "crawl/folder/sample.h"

/* A new string, or NULL if its pages do not say. */
char *sg_infer_site_name(const GArray *sample);
