/* The elements that mark a part of a page as the site's template. */
#pragma once

#include "page/html/html_tags.h"

#include <stdbool.h>
#include <stdint.h>

/* The SG_LINK_IN_* flag of a tag, or 0. */
uint8_t sg_region_of_tag(SgTag tag);

/* The regions that are open at the parser's position. It starts as zeros. */
typedef struct {
    uint8_t flags;               /* SG_LINK_IN_* */
    unsigned open[SG_TAG_COUNT]; /* How many elements of each tag. */
} SgOpenRegions;

/* What an SgHtmlReader must ask for, among its `tags`. */
#define SG_REGION_TAGS                                                                             \
    [SG_TAG_NAV] = true, [SG_TAG_HEADER] = true, [SG_TAG_FOOTER] = true, [SG_TAG_ASIDE] = true,    \
    [SG_TAG_ARTICLE] = true

/* Both take any tag. */
void sg_regions_start(SgOpenRegions *regions, SgTag tag);
void sg_regions_end(SgOpenRegions *regions, SgTag tag);
