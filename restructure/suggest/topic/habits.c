#include "restructure/suggest/topic/habits.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_SENSES = 3 };

/* A word of more pages than this cannot begin or end a run of words that names a page. */
static const double MAX_EDGE_WORD_SHARE = 0.25;

bool sg_links_to(const SgSite *site, uint32_t source, uint32_t target) {
    return MAX(source, target) < site->graph->node_count &&
           sg_graph_find_edge(site->graph, source, target) != SG_NONE;
}

static double information_of(const SgHabits *habits, uint32_t phrase) {
    double sum = 0;
    for (; phrase != SG_NONE; phrase = sg_phrase_at(habits->phrases, phrase)->shorter)
        sum -=
            log(sg_term_share(habits->text->vectors, sg_phrase_at(habits->phrases, phrase)->term));
    return sum;
}

/* Unlike "covers for an" or "to the". */
static bool can_stand_alone(const SgHabits *habits, uint32_t number) {
    const SgPhrase *last = sg_phrase_at(habits->phrases, number), *first = last;
    while (first->shorter != SG_NONE)
        first = sg_phrase_at(habits->phrases, first->shorter);
    return sg_term_share(habits->text->vectors, first->term) <= MAX_EDGE_WORD_SHARE &&
           sg_term_share(habits->text->vectors, last->term) <= MAX_EDGE_WORD_SHARE;
}

static int by_phrase_and_page(const void *left, const void *right) {
    const SgSense *a = left, *b = right;
    if (a->phrase != b->phrase)
        return a->phrase < b->phrase ? -1 : 1;
    return (a->page > b->page) - (a->page < b->page);
}

static double strength_of(const SgSense *sense) {
    return sense->linked + 2.0 * sense->coverage + (sense->kinds & SG_NAME_TITLE_PART ? 1 : 0) +
           (sense->kinds & SG_NAME_ANCHOR ? 0.5 : 0);
}

static int likeliest_first(const void *left, const void *right) {
    double a = strength_of(left), b = strength_of(right);
    return a != b ? (a < b) - (a > b) : by_phrase_and_page(left, right);
}

/* The mentions of a page from `first` on that have the same phrase. */
typedef struct {
    const SgMention *first, *end;
} Group;

static bool next_group(const GArray *mentions, Group *group) {
    if (!mentions || mentions->len == 0)
        return false;
    const SgMention *all = (const SgMention *)mentions->data, *end = all + mentions->len;
    group->first = group->end = group->end ? group->end : all;
    while (group->end < end && group->end->phrase == group->first->phrase)
        group->end++;
    return group->first < end;
}

static bool has_target(Group group, uint32_t target) {
    for (const SgMention *mention = group.first; mention < group.end; mention++)
        if (mention->target == target)
            return true;
    return false;
}

/* Appends a sense for each page that a group links to, and the links to `edges`. */
static void add_linked(SgHabits *habits, uint32_t page, Group group, const bool *targets,
                       GArray *senses, GArray *edges) {
    bool is_linked = false;
    for (const SgMention *mention = group.first; mention < group.end; mention++) {
        is_linked |= mention->target != SG_NONE;
        if (mention->target >= SG_LINKED_ELSEWHERE ||
            has_target((Group){group.first, mention}, mention->target))
            continue;
        SgSense sense = {.phrase = mention->phrase, .page = mention->target, .linked = 1};
        if (targets[sense.page])
            g_array_append_val(senses, sense);
        g_array_append_vals(edges, &(SgEdge){page, sense.page, 1}, 1);
    }
    habits->uses[group.first->phrase].linked += is_linked;
}

/* All senses of the phrases that stand in some sentence, each several times over, sorted. */
static GArray *collect_senses(SgHabits *habits, const bool *targets) {
    GArray *senses = g_array_new(FALSE, FALSE, sizeof(SgSense));
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(SgEdge));
    g_autofree bool *is_mentioned = g_new0(bool, habits->phrases->phrases->len + 1);
    for (uint32_t page = 0; page < habits->mentions->page_count; page++) {
        for (Group group = {0}; next_group(habits->mentions->pages[page], &group);) {
            is_mentioned[group.first->phrase] = true;
            add_linked(habits, page, group, targets, senses, edges);
        }
    }
    habits->prose = sg_graph_new(habits->mentions->page_count, (SgEdge *)edges->data, edges->len);
    for (guint i = 0; i < habits->phrases->names->len; i++) {
        const SgName *name = &g_array_index(habits->phrases->names, SgName, i);
        SgSense sense = {.phrase = name->phrase, .page = name->page, .kinds = name->kinds};
        if (is_mentioned[name->phrase])
            g_array_append_val(senses, sense);
    }
    g_array_sort(senses, by_phrase_and_page);
    return senses;
}

/* Keeps the likeliest of `senses`, which are those of one phrase. */
static void keep_senses(SgHabits *habits, SgSense *senses, guint count) {
    uint32_t phrase = senses->phrase, kept = 0;
    SgPhraseUse *use = &habits->uses[phrase];
    double information = information_of(habits, phrase);
    uint32_t weak_kinds = can_stand_alone(habits, phrase) ? 0 : SG_NAME_TITLE_WORDS;
    for (guint i = 0; i < count; i++) {
        SgSense sense = senses[i];
        use->titles += (sense.kinds & SG_NAME_FROM_TITLE) != 0;
        if (sense.kinds & SG_NAME_FROM_TITLE)
            sense.coverage =
                (float)(information / information_of(habits, habits->phrases->titles[sense.page]));
        if ((sense.kinds & ~weak_kinds) || sense.linked > 1)
            senses[kept++] = sense;
    }
    qsort(senses, kept, sizeof *senses, likeliest_first);
    use->first_sense = habits->senses->len;
    use->sense_count = MIN(kept, MAX_SENSES);
    g_array_append_vals(habits->senses, senses, use->sense_count);
}

static void find_senses(SgHabits *habits, const bool *targets) {
    g_autoptr(GArray) all = collect_senses(habits, targets);
    SgSense *senses = (SgSense *)all->data;
    for (guint first = 0, next = 0; first < all->len; first = next) {
        guint last = first;
        for (next = first + 1; next < all->len && senses[next].phrase == senses[first].phrase;
             next++) {
            if (senses[next].page != senses[last].page) {
                senses[++last] = senses[next];
                continue;
            }
            senses[last].kinds |= senses[next].kinds;
            senses[last].linked += senses[next].linked;
        }
        keep_senses(habits, senses + first, last - first + 1);
    }
}

static void *key_of(uint32_t kind, uint32_t value) {
    uint64_t mixed = ((uint64_t)kind << 32 | value) * 0x9E3779B97F4A7C15U;
    return GSIZE_TO_POINTER(mixed ^ mixed >> 32);
}

/* The kinds of other keys are pages, and so lie far below these. */
static void *context_key(const SgHabits *habits, const SgMention *mention, const SgSense *sense,
                         SgContext context) {
    uint32_t words = MIN(sg_phrase_at(habits->phrases, mention->phrase)->words, 3);
    uint32_t values[] = {[SG_BY_LOOK] = mention->written << 2 | words,
                         [SG_BY_WORD_BEFORE] = mention->before,
                         [SG_BY_WORD_AFTER] = mention->after};
    uint32_t name = sense->kinds & SG_NAME_FROM_TITLE;
    return key_of(SG_NONE - 1 - (name << 2 | context), values[context]);
}

static SgLinkCounts counts_of(const SgHabits *habits, const void *key) {
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(habits->places, key));
    return place ? g_array_index(habits->counts, SgLinkCounts, place - 1) : (SgLinkCounts){0};
}

static void count(SgHabits *habits, void *key, bool is_linked) {
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(habits->places, key));
    if (place == 0) {
        place = g_array_set_size(habits->counts, habits->counts->len + 1)->len;
        g_hash_table_insert(habits->places, key, GUINT_TO_POINTER(place));
    }
    SgLinkCounts *counts = &g_array_index(habits->counts, SgLinkCounts, place - 1);
    counts->linked += is_linked;
    counts->unlinked += !is_linked;
}

SgLinkCounts sg_counts_of_spelling(const SgHabits *habits, const SgMention *mention,
                                   uint32_t page) {
    return (SgLinkCounts){counts_of(habits, key_of(page, mention->spelling)).linked,
                          counts_of(habits, key_of(SG_NONE, mention->spelling)).unlinked};
}

SgLinkCounts sg_counts_of_context(const SgHabits *habits, const SgMention *mention,
                                  const SgSense *sense, SgContext context) {
    return counts_of(habits, context_key(habits, mention, sense, context));
}

/* Authors link a page once, so a mention on a page that links there already tells nothing. */
static void count_group(SgHabits *habits, uint32_t page, Group group) {
    const SgPhraseUse *use = &habits->uses[group.first->phrase];
    if (use->sense_count == 0)
        return;
    SgSense *senses = &g_array_index(habits->senses, SgSense, use->first_sense);
    bool has_link = false;
    for (SgSense *sense = senses; sense < senses + use->sense_count; sense++) {
        bool is_served = sense->page == page || sg_links_to(habits->text->site, page, sense->page);
        sense->is_on_page |= sense->page == page;
        sense->unlinked += !is_served;
        has_link |= is_served;
    }
    for (const SgMention *mention = group.first; mention < group.end; mention++) {
        if (mention->target == SG_NONE && has_link)
            continue;
        count(habits, key_of(mention->target, mention->spelling), mention->target != SG_NONE);
        for (SgContext context = 0; context < SG_CONTEXT_COUNT; context++)
            count(habits, context_key(habits, mention, senses, context),
                  mention->target == senses->page);
    }
}

SgHabits *sg_habits_learn(const SgSiteText *text, const SgPhrases *phrases,
                          const SgMentions *mentions, const bool *targets) {
    SgHabits *habits = g_new(SgHabits, 1);
    *habits = (SgHabits){.text = text,
                         .phrases = phrases,
                         .mentions = mentions,
                         .uses = g_new0(SgPhraseUse, phrases->phrases->len + 1),
                         .senses = g_array_new(FALSE, FALSE, sizeof(SgSense)),
                         .places = g_hash_table_new(NULL, NULL),
                         .counts = g_array_new(FALSE, TRUE, sizeof(SgLinkCounts))};
    find_senses(habits, targets);
    for (uint32_t page = 0; page < mentions->page_count; page++)
        for (Group group = {0}; next_group(mentions->pages[page], &group);)
            count_group(habits, page, group);
    return habits;
}

void sg_habits_free(SgHabits *habits) {
    if (!habits)
        return;
    g_free(habits->uses);
    g_array_unref(habits->senses);
    sg_graph_free(habits->prose);
    g_hash_table_unref(habits->places);
    g_array_unref(habits->counts);
    g_free(habits);
}
