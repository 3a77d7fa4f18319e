#include "metrics/templates/listings.h"

/* A post may be the previous of one page and the next of another, and shown on the home page. */
enum { MAX_OTHER_USES = 3 };

/* A link among the pages of one series. */
static bool is_pager(const SgLinkSequence *sequence, const SgRoles *roles, uint32_t place) {
    uint32_t source = sg_link_at(sequence, place)->source;
    return source != sequence->target[place] &&
           sg_first_page(roles, source) == sg_first_page(roles, sequence->target[place]);
}

static bool may_be_item(const SgLinkSequence *sequence, const SgRoles *roles, uint32_t place) {
    uint32_t target = sequence->target[place];
    return !sequence->regions[place] && target < roles->page_count &&
           roles->pages[target].role == SG_ROLE_CONTENT;
}

/* The blog, a category, a tag and an author show the same posts in the same order, as menus would.
 * But a menu shows on other pages than listings too. */
void sg_mark_listings(SgLinkSequence *sequence, const SgRoles *roles) {
    g_autofree uint32_t *menu_uses = g_new0(uint32_t, (size_t)roles->page_count + 1);
    bool has_series = false;
    for (uint32_t page = 0; page < roles->page_count; page++)
        has_series |= sg_lists_pages(roles, page) || roles->pages[page].parent != SG_NONE;
    for (uint32_t i = 0; has_series && i < sequence->length; i++)
        if (!sg_is_gap(sequence, i) && sequence->marked[i] && may_be_item(sequence, roles, i) &&
            !sg_lists_pages(roles, sg_link_at(sequence, i)->source))
            menu_uses[sequence->target[i]]++;
    for (uint32_t i = 0; has_series && i < sequence->length; i++) {
        if (sg_is_gap(sequence, i))
            continue;
        if (is_pager(sequence, roles, i))
            sequence->marked[i] = true;
        else if (sequence->marked[i] && sg_lists_pages(roles, sg_link_at(sequence, i)->source) &&
                 may_be_item(sequence, roles, i))
            sequence->marked[i] = menu_uses[sequence->target[i]] > MAX_OTHER_USES;
    }
}
