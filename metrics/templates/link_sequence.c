#include "metrics/templates/link_sequence.h"

#include "base/large_array.h"

static bool is_fragment_link(const SgLink *link) {
    return link->source == link->target && link->fragment;
}

static void append(SgLinkSequence *sequence, uint32_t link, uint32_t target, uint8_t flags) {
    sequence->link[sequence->length] = link;
    sequence->regions[sequence->length] = flags & SG_LINK_IN_TEMPLATE;
    sequence->target[sequence->length++] = target;
}

SgLinkSequence sg_link_sequence_of(const SgSite *site) {
    size_t capacity = site->links->count + site->url_count + 2;
    SgLinkSequence sequence = {.site = site,
                               .link = sg_new_large(uint32_t, capacity),
                               .target = sg_new_large(uint32_t, capacity),
                               .regions = sg_new_large(uint8_t, capacity),
                               .marked = sg_new_large0(bool, capacity)};
    g_autofree uint32_t *landings = sg_new_large(uint32_t, site->url_count);
    for (uint32_t url = 0; url < site->url_count; url++) {
        uint32_t landing = sg_url_landing(site->urls, url);
        landings[url] = landing == SG_NONE ? url : landing;
    }
    for (uint32_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        if (i == 0 || link->source != link[-1].source) {
            sequence.page_count++;
            append(&sequence, SG_NONE, site->url_count, 0);
        }
        if (!is_fragment_link(link))
            append(&sequence, i, landings[link->target], link->flags);
    }
    append(&sequence, SG_NONE, site->url_count, 0);
    return sequence;
}

void sg_link_sequence_clear(SgLinkSequence *sequence) {
    g_free(sequence->link);
    g_free(sequence->target);
    g_free(sequence->regions);
    g_free(sequence->marked);
}
