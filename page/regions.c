#include "page/regions.h"

#include "page/link_flags.h"

uint8_t sg_region_of_tag(SgTag tag) {
    static const uint8_t regions[SG_TAG_COUNT] = {
        [SG_TAG_NAV] = SG_LINK_IN_NAV,
        [SG_TAG_HEADER] = SG_LINK_IN_HEADER,
        [SG_TAG_FOOTER] = SG_LINK_IN_FOOTER,
        [SG_TAG_ASIDE] = SG_LINK_IN_ASIDE,
    };
    return regions[tag];
}

/* Such as the title and the byline of a post. */
static bool belongs_to_article(const SgOpenRegions *regions, SgTag tag) {
    return regions->open[SG_TAG_ARTICLE] > 0 && (tag == SG_TAG_HEADER || tag == SG_TAG_FOOTER);
}

void sg_regions_start(SgOpenRegions *regions, SgTag tag) {
    if (belongs_to_article(regions, tag))
        return;
    regions->open[tag]++;
    regions->flags |= sg_region_of_tag(tag);
}

void sg_regions_end(SgOpenRegions *regions, SgTag tag) {
    if (!belongs_to_article(regions, tag) && regions->open[tag] > 0 && --regions->open[tag] == 0)
        regions->flags &= (uint8_t)~sg_region_of_tag(tag);
}
