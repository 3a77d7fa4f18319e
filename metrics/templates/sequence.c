#include "metrics/templates/sequence.h"

static bool is_jump(const SgLink *link) {
    return link->source == link->target && link->fragment;
}

static void append(SgSequence *sequence, uint32_t link, uint32_t target, uint8_t flags) {
    sequence->link[sequence->length] = link;
    sequence->page[sequence->length] = sequence->page_count;
    sequence->regions[sequence->length] = flags & SG_LINK_IN_TEMPLATE;
    sequence->target[sequence->length++] = target;
}

SgSequence sg_sequence_of(const SgSite *site) {
    size_t room = site->links->count + site->url_count + 2;
    SgSequence sequence = {.site = site,
                           .link = g_new(uint32_t, room),
                           .page = g_new(uint32_t, room),
                           .target = g_new(uint32_t, room),
                           .regions = g_new(uint8_t, room),
                           .marked = g_new0(bool, room)};
    g_autofree uint32_t *landings = g_new(uint32_t, site->url_count);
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
        if (!is_jump(link))
            append(&sequence, i, landings[link->target], link->flags);
    }
    append(&sequence, SG_NONE, site->url_count, 0);
    return sequence;
}

void sg_sequence_clear(SgSequence *sequence) {
    g_free(sequence->link);
    g_free(sequence->page);
    g_free(sequence->target);
    g_free(sequence->regions);
    g_free(sequence->marked);
}
