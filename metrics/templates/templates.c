/* A link in prose may be as common as one in a menu, but its neighbours change from page to page.
 * So the evidence is the pair: two links that follow each other wherever either appears. */
#include "metrics/templates/templates.h"

#include "base/large_array.h"
#include "metrics/templates/listings.h"
#include "metrics/templates/repeats.h"
#include "metrics/templates/series.h"

#include <string.h>

enum {
    MIN_PAGES_IN_SECTION = 5, /* Pages that must share a pair. */
    MIN_PAGES_IN_GROUP = 3,   /* The same, with other evidence such as mutual links. */
    MIN_PAGES_FOR_SINGLE_LINK =
        10,                /* Pages that must share a link that is part of no fixed pair. */
    MAX_USES_PER_PAGE = 4, /* A menu may be there for phones too, and at the top and bottom. */
};

static const double NEARLY_ALL = 0.75;
static const double SITE_WIDE = 0.2;

static bool has_edge(const SgLinkSequence *sequence, uint32_t from, uint32_t to) {
    const SgGraph *graph = sequence->site->graph;
    return from < graph->node_count && sg_graph_find_edge(graph, from, to) != SG_NONE;
}

/* How symbols and their pairs recur. The pair at a place is that with the next place. */
typedef struct {
    SgSymbols singles, pairs;
    SgOccurrences *of_single, *of_pair;
} Repeats;

/* It borrows `singles`. */
static Repeats repeats_of(const SgLinkSequence *sequence, SgSymbols singles) {
    SgSymbols pairs = sg_symbols_paired(singles, sequence->length);
    Repeats repeats = {singles, pairs, sg_symbols_occurrences(singles, sequence, sequence->length),
                       sg_symbols_occurrences(pairs, sequence, sequence->length - 1)};
    repeats.of_pair[SG_ONCE_ONLY] = (SgOccurrences){.uses = 1, .pages = 1};
    return repeats;
}

static void repeats_clear(Repeats *repeats) {
    g_free(repeats->pairs.at);
    g_free(repeats->of_single);
    g_free(repeats->of_pair);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Repeats, repeats_clear)

static const SgOccurrences *single_at(const Repeats *repeats, uint32_t place) {
    return &repeats->of_single[repeats->singles.at[place]];
}

static const SgOccurrences *pair_at(const Repeats *repeats, uint32_t place) {
    return &repeats->of_pair[repeats->pairs.at[place]];
}

/* Whether a link nearly always comes in this pair. A menu may leave the current page unlinked. */
static bool mostly_occurs_in(const SgOccurrences *single, const SgOccurrences *pair) {
    return pair->pages > 1 && pair->pages + 1 >= NEARLY_ALL * single->pages &&
           single->uses <= (uint64_t)MAX_USES_PER_PAGE * single->pages;
}

static bool is_fixed_pair(const Repeats *repeats, uint32_t place) {
    const SgOccurrences *pair = pair_at(repeats, place);
    return mostly_occurs_in(single_at(repeats, place), pair) &&
           mostly_occurs_in(single_at(repeats, place + 1), pair) &&
           repeats->singles.at[place] != repeats->singles.at[place + 1];
}

/* The pages of a section are neighbours in the order of URLs. */
static bool fills_a_section(const SgOccurrences *counts) {
    return counts->pages >= MIN_PAGES_IN_SECTION &&
           counts->consecutive + 1 >= NEARLY_ALL * counts->pages;
}

static bool is_widespread(const SgLinkSequence *sequence, const SgOccurrences *pair,
                          uint32_t place) {
    if (pair->pages < MIN_PAGES_IN_SECTION)
        return pair->pages + 2 >= sequence->page_count &&
               (pair->pages >= MIN_PAGES_IN_GROUP || sequence->regions[place]);
    return sequence->regions[place] || pair->pages >= SITE_WIDE * sequence->page_count ||
           fills_a_section(pair);
}

static void mark_menus(SgLinkSequence *sequence, const Repeats *links) {
    for (uint32_t i = 0; i + 1 < sequence->length; i++) {
        if (is_fixed_pair(links, i) && is_widespread(sequence, pair_at(links, i), i))
            sequence->marked[i] = sequence->marked[i + 1] = true;
        if (sequence->regions[i] & SG_LINK_IN_NAV && single_at(links, i)->pages > 1)
            sequence->marked[i] = true;
    }
}

static bool link_mutually(const SgLinkSequence *sequence, uint32_t a, uint32_t b) {
    return a == b || (has_edge(sequence, a, b) && has_edge(sequence, b, a));
}

/* A side menu shows on the pages that it lists, however few and wherever their URLs lie. So its
 * pairs stand on pages that form a triangle with their targets. */
static void mark_side_menus(SgLinkSequence *sequence, const Repeats *links) {
    g_autofree uint32_t *triangles = sg_new_large0(uint32_t, links->pairs.count);
    for (uint32_t i = 1; i + 1 < sequence->length; i++) {
        if (!sg_is_unmarked(sequence, i) || !sg_is_unmarked(sequence, i + 1) ||
            !is_fixed_pair(links, i))
            continue;
        uint32_t page = sg_link_at(sequence, i)->source;
        uint32_t a = sequence->target[i];
        uint32_t b = sequence->target[i + 1];
        triangles[links->pairs.at[i]] += a != b && link_mutually(sequence, a, page) &&
                                         link_mutually(sequence, b, page) &&
                                         link_mutually(sequence, a, b);
    }
    for (uint32_t i = 0; i + 1 < sequence->length; i++) {
        uint32_t count = triangles[links->pairs.at[i]];
        if (count >= MIN_PAGES_IN_GROUP && count >= NEARLY_ALL * pair_at(links, i)->uses)
            sequence->marked[i] = sequence->marked[i + 1] = true;
    }
}

/* The anchor text, told apart by whether it stands in a region. Gaps have symbol 0. */
static uint32_t anchor_symbol(const SgLinkSequence *sequence, uint32_t place) {
    return sg_is_gap(sequence, place)
               ? 0
               : 1 + 2 * sg_link_at(sequence, place)->anchor + (sequence->regions[place] != 0);
}

/* What the rules need to know of anchor texts. It takes an eighth of the memory of their Repeats.
 */
typedef struct {
    uint32_t symbol_count;
    SgOccurrences *of_symbol;
    bool
        *starts_common_pair; /* By place: it and the next have a fixed, widespread pair of texts. */
} Anchors;

static Anchors anchors_of(const SgLinkSequence *sequence, SgSymbols symbols) {
    g_auto(Repeats) repeats = repeats_of(sequence, symbols);
    bool *is_common = sg_new_large0(bool, sequence->length);
    for (uint32_t i = 0; i + 1 < sequence->length; i++)
        is_common[i] =
            is_fixed_pair(&repeats, i) && is_widespread(sequence, pair_at(&repeats, i), i);
    return (Anchors){symbols.count, g_steal_pointer(&repeats.of_single), is_common};
}

static void anchors_clear(Anchors *anchors) {
    g_free(anchors->of_symbol);
    g_free(anchors->starts_common_pair);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Anchors, anchors_clear)

/* "Data sheet" may stand on every product too, but it leads to no page that links back. */
static bool acts_as_button(const SgLinkSequence *sequence, uint32_t place) {
    const SgLink *link = sg_link_at(sequence, place);
    return link->anchor &&
           (sequence->regions[place] || link->source >= sequence->site->graph->node_count ||
            has_edge(sequence, sequence->target[place], link->source));
}

/* Buttons such as "Up" and "Next" keep their anchor text and change their targets. "Home", among
 * them, keeps both. */
static void mark_buttons(SgLinkSequence *sequence, const Anchors *anchors, const Repeats *links) {
    for (uint32_t i = 0; i + 1 < sequence->length; i++) {
        if (!anchors->starts_common_pair[i])
            continue;
        for (uint32_t place = i; place <= i + 1; place++)
            if (sg_is_unmarked(sequence, place))
                sequence->marked[place] =
                    acts_as_button(sequence, place) ||
                    single_at(links, place)->pages >=
                        NEARLY_ALL * anchors->of_symbol[anchor_symbol(sequence, place)].pages;
    }
}

/* Whether the link leads to the front page of a folder that its own page lies in. */
static bool leads_up(const SgLinkSequence *sequence, uint32_t place) {
    const SgUrlRecord *urls = sequence->site->urls;
    const char *source = urls[sg_link_at(sequence, place)->source].url;
    const char *target = urls[sequence->target[place]].url;
    const char *slash = strrchr(target, '/');
    bool is_front = slash && (!slash[1] || g_str_has_prefix(slash, "/index."));
    size_t length = is_front ? (size_t)(slash - target) : strlen(target);
    return sequence->target[place] == sequence->site->start ||
           (strncmp(source, target, length) == 0 && source[length] == '/');
}

/* The same without URLs: the previous crumb's page links to this one's, and this one's links to the
 * current page, or this crumb always has the same neighbours. */
static bool is_next_crumb(const SgLinkSequence *sequence, const Repeats *links, uint32_t place) {
    uint32_t target = sequence->target[place];
    return pair_at(links, place - 1)->pages >= MIN_PAGES_IN_GROUP &&
           has_edge(sequence, sequence->target[place - 1], target) &&
           (has_edge(sequence, target, sg_link_at(sequence, place)->source) ||
            (mostly_occurs_in(single_at(links, place), pair_at(links, place - 1)) &&
             mostly_occurs_in(single_at(links, place + 1), pair_at(links, place))));
}

/* A trail begins with a template link upwards, and goes on through the page's other ancestors. */
static void mark_breadcrumbs(SgLinkSequence *sequence, const Repeats *links) {
    bool in_trail = false;
    for (uint32_t i = 1; i < sequence->length; i++) {
        if (!sg_is_unmarked(sequence, i) || sequence->regions[i] != sequence->regions[i - 1]) {
            in_trail = false;
            continue;
        }
        if (!in_trail &&
            (sg_is_gap(sequence, i - 1) || !sequence->marked[i - 1] || !leads_up(sequence, i - 1)))
            continue;
        in_trail = sequence->marked[i] = leads_up(sequence, i) || is_next_crumb(sequence, links, i);
    }
}

/* Whether the unmarked link at `place` always comes with the template link, or the gap, at
 * `beside`. */
static bool comes_with(const Repeats *links, uint32_t place, uint32_t beside) {
    const SgOccurrences *pair = pair_at(links, MIN(place, beside));
    if (mostly_occurs_in(single_at(links, beside), pair) && pair->pages >= MIN_PAGES_IN_SECTION)
        return true;
    return mostly_occurs_in(single_at(links, place), pair) &&
           pair->pages >= MIN_PAGES_FOR_SINGLE_LINK && fills_a_section(pair);
}

/* Menus vary at their edges, as when one section adds an entry. */
static void extend_marks(SgLinkSequence *sequence, const Repeats *links) {
    for (uint32_t i = 1; i < sequence->length; i++)
        if (sg_is_unmarked(sequence, i) && !sg_is_unmarked(sequence, i - 1))
            sequence->marked[i] = comes_with(links, i, i - 1);
    for (uint32_t i = sequence->length - 1; i-- > 0;)
        if (sg_is_unmarked(sequence, i) && !sg_is_unmarked(sequence, i + 1))
            sequence->marked[i] = comes_with(links, i, i + 1);
}

/* Where a menu leaves the current page out, the next item has an unusual neighbour on that page. */
static void mark_leftover_menu_items(SgLinkSequence *sequence, const Repeats *links) {
    g_autofree uint32_t *unmarked_uses = sg_new_large0(uint32_t, links->singles.count);
    for (uint32_t i = 0; i < sequence->length; i++)
        unmarked_uses[links->singles.at[i]] += !sequence->marked[i];
    for (uint32_t i = 1; i + 1 < sequence->length; i++) {
        if (!sg_is_unmarked(sequence, i) || unmarked_uses[links->singles.at[i]] > 1 ||
            single_at(links, i)->pages < MIN_PAGES_IN_GROUP)
            continue;
        sequence->marked[i] = !sg_is_unmarked(sequence, i - 1) || !sg_is_unmarked(sequence, i + 1);
        i += sequence->marked[i]; /* Skip one, or marks would cascade down a table of contents. */
    }
}

/* At either end of a series, one of its two buttons is missing. */
static void mark_lone_buttons(SgLinkSequence *sequence, const Anchors *anchors,
                              const Repeats *links) {
    g_autofree uint32_t *marked_uses = sg_new_large0(uint32_t, anchors->symbol_count);
    for (uint32_t i = 0; i < sequence->length; i++)
        if (sequence->marked[i] && single_at(links, i)->pages == 1)
            marked_uses[anchor_symbol(sequence, i)]++;
    for (uint32_t i = 0; i < sequence->length; i++) {
        uint32_t symbol = anchor_symbol(sequence, i);
        if (sg_is_unmarked(sequence, i) &&
            marked_uses[symbol] >= NEARLY_ALL * anchors->of_symbol[symbol].uses)
            sequence->marked[i] = acts_as_button(sequence, i);
    }
}

/* A `nav` that is mostly template is so as a whole. */
static void mark_whole_navs(SgLinkSequence *sequence) {
    for (uint32_t begin = 0, end = 0; begin < sequence->length; begin = end) {
        uint32_t marked = 0;
        for (; end < sequence->length && sequence->regions[end] == sequence->regions[begin]; end++)
            marked += sequence->marked[end];
        if (sequence->regions[begin] & SG_LINK_IN_NAV && 2 * marked >= end - begin)
            memset(sequence->marked + begin, true, end - begin);
    }
}

static bool is_same_link(const SgLinkSequence *sequence, uint32_t a, uint32_t b) {
    return !sg_is_gap(sequence, a) && !sg_is_gap(sequence, b) &&
           sequence->target[a] == sequence->target[b] &&
           sg_link_at(sequence, a)->anchor == sg_link_at(sequence, b)->anchor;
}

/* Many pages may repeat their `nav` further down, outside any region, for screens of another size.
 * Where only a few do, they are front pages that list their sections. */
static void mark_repeated_navs(SgLinkSequence *sequence) {
    g_autofree uint32_t *originals = sg_new_large0(uint32_t, (size_t)sequence->site->url_count + 1);
    g_autofree bool *is_copy = g_new0(bool, sequence->length);
    uint32_t pages = 0;
    for (uint32_t i = 1, page_start = 0, last_copy = 0; i + 1 < sequence->length; i++) {
        if (sg_is_gap(sequence, i))
            page_start = i;
        uint32_t original = originals[sequence->target[i]];
        if (sequence->regions[i] & SG_LINK_IN_NAV && sequence->marked[i] &&
            sequence->marked[i + 1]) {
            originals[sequence->target[i]] = i;
        } else if (original > page_start && is_same_link(sequence, original, i) &&
                   is_same_link(sequence, original + 1, i + 1)) {
            is_copy[i] = is_copy[i + 1] = true;
            pages += last_copy <= page_start;
            last_copy = i;
        }
    }
    for (uint32_t i = 0; 2 * pages > sequence->page_count && i < sequence->length; i++)
        sequence->marked[i] |= is_copy[i];
}

static void mark_repeats(SgLinkSequence *sequence) {
    const SgSite *site = sequence->site;
    SgSymbols texts = {sg_new_large0(uint32_t, sequence->length), 2 * site->links->text_count + 1};
    for (uint32_t i = 0; i < sequence->length; i++)
        texts.at[i] = anchor_symbol(sequence, i);
    g_auto(Anchors) anchors = anchors_of(sequence, texts);
    SgSymbols targets = {sequence->target, site->url_count + 1};
    SgSymbols both = sg_symbols_combined(targets, texts, sequence->length);
    g_free(texts.at);
    g_auto(Repeats) links = repeats_of(sequence, both);
    mark_menus(sequence, &links);
    mark_side_menus(sequence, &links);
    mark_buttons(sequence, &anchors, &links);
    extend_marks(sequence, &links);
    mark_breadcrumbs(sequence, &links);
    mark_leftover_menu_items(sequence, &links);
    mark_lone_buttons(sequence, &anchors, &links);
    g_free(both.at);
}

/* The links of an edge list have no anchor text and no order, and so nothing that could repeat. */
static bool has_links_from_html(const SgSite *site) {
    return site->links->count > 0 &&
           (site->links->text_count > 1 || site->urls[site->links->items[0].source].size > 0);
}

bool *sg_template_links(const SgSite *site, const SgRoles *roles) {
    const SgLinks *links = site->links;
    bool *flags = sg_new_large0(bool, links->count + 1);
    if (!has_links_from_html(site))
        return flags;
    g_auto(SgLinkSequence) sequence = sg_link_sequence_of(site);
    mark_repeats(&sequence);
    mark_whole_navs(&sequence);
    mark_repeated_navs(&sequence);
    sg_mark_series(&sequence);
    sg_mark_listings(&sequence, roles);
    /* A link within a page is not in the sequence, so its region alone decides. */
    for (size_t i = 0; i < links->count; i++)
        flags[i] = links->items[i].flags & SG_LINK_IN_TEMPLATE;
    for (uint32_t i = 0; i < sequence.length; i++)
        if (!sg_is_gap(&sequence, i))
            flags[sequence.link[i]] = sequence.marked[i];
    return flags;
}
