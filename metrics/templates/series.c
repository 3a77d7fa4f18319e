#include "metrics/templates/series.h"

#include "base/large_array.h"

#include <string.h>

/* The positions of a page's first and last unmarked link, and pair of links; or 0. */
typedef struct {
    uint32_t pairs[2];
    uint32_t singles[2];
} OuterLinks;

static OuterLinks *find_outer_links(const SgLinkSequence *sequence) {
    OuterLinks *all = sg_new_large0(OuterLinks, (size_t)sequence->site->url_count + 1);
    for (uint32_t i = 1; i < sequence->length; i++) {
        if (!sg_is_unmarked(sequence, i))
            continue;
        OuterLinks *outer = &all[sg_link_at(sequence, i)->source];
        outer->singles[outer->singles[0] != 0] = i;
        if (sg_is_unmarked(sequence, i + 1))
            outer->pairs[outer->pairs[0] != 0] = i;
    }
    return all;
}

/* The position of the first or last pair of `page` if its link on `side` leads to `target`, or
 * 0. */
static uint32_t find_pair(const SgLinkSequence *sequence, const OuterLinks *page, uint32_t side,
                          uint32_t target) {
    for (size_t end = 2; end-- > 0;)
        if (page->pairs[end] && sequence->target[page->pairs[end] + side] == target)
            return page->pairs[end];
    return 0;
}

static const char *anchor_at(const SgLinkSequence *sequence, uint32_t place) {
    return sequence->site->links->texts[sg_link_at(sequence, place)->anchor];
}

/* Prose can form this pattern by chance. A previous or next link is in a region such as `nav`, or
 * shows its target's title, or begins or ends with the same word or arrow as its counterpart on
 * another page. */
static bool is_series_link(const SgLinkSequence *sequence, uint32_t place, uint32_t other) {
    const char *words = anchor_at(sequence, place);
    const char *others = anchor_at(sequence, other);
    const char *title = sequence->site->urls[sequence->target[place]].title;
    const char *last_word = strrchr(words, ' ');
    return sequence->regions[place] || strstr(title, words) || (*title && strstr(words, title)) ||
           strncmp(words, others, strcspn(words, " ") + 1) == 0 ||
           (last_word && g_str_has_suffix(others, last_word));
}

/* Marks those links of `page` at `place` that resemble the pair at `model`. Also marks the links
 * back to the page, which at the ends of a series are not part of a pair. */
static void mark_series_links(SgLinkSequence *sequence, const OuterLinks *outer, uint32_t page,
                              uint32_t place, uint32_t model) {
    for (uint32_t side = 0; side < 2; side++) {
        if (!is_series_link(sequence, place + side, model + side))
            continue;
        sequence->marked[place + side] = true;
        const OuterLinks *neighbour = &outer[sequence->target[place + side]];
        for (size_t end = 0; end < 2; end++) {
            uint32_t back = neighbour->singles[end];
            if (sequence->target[back] == page && is_series_link(sequence, back, model + 1 - side))
                sequence->marked[back] = true;
        }
    }
}

/* Previous and next links that show titles repeat no text, only a pattern: a page links to A and
 * then B, where A has it as its next and B as its previous. */
void sg_mark_series(SgLinkSequence *sequence) {
    g_autofree OuterLinks *outer = find_outer_links(sequence);
    for (uint32_t page = 0; page < sequence->site->url_count; page++) {
        for (size_t end = 0; end < 2 && outer[page].pairs[end]; end++) {
            uint32_t place = outer[page].pairs[end];
            uint32_t previous = sequence->target[place];
            uint32_t next = sequence->target[place + 1];
            uint32_t before = find_pair(sequence, &outer[previous], 1, page);
            uint32_t after = find_pair(sequence, &outer[next], 0, page);
            if (!before || !after || previous == next || sequence->target[before] == next ||
                !is_series_link(sequence, place, after) ||
                !is_series_link(sequence, place + 1, before + 1))
                continue;
            mark_series_links(sequence, outer, page, place, place);
            mark_series_links(sequence, outer, previous, before, place);
            mark_series_links(sequence, outer, next, after, place);
        }
    }
}
