#include "restructure/suggest/topic/topic_links.h"

#include "base/parallel.h"
#include "graph/responses.h"
#include "metrics/roles/indexes.h"
#include "restructure/suggest/topic/link_odds.h"

#include <math.h>
#include <string.h>

/* A page gets a new link for so many of its words, within these bounds. */
enum { WORDS_PER_LINK = 100, MIN_LINKS_PER_PAGE = 3, MAX_LINKS_PER_PAGE = 12 };
/* Of each page, only so many candidates with the best words are scored in full. */
enum { MAX_TRIALS = 24 };

static const double SAFE_SCORE = 0.2, LEAST_SCORE = 0.002;
static const double MAX_SIMILARITY = 0.8; /* Above it, two pages are duplicates. */
static const double RELATED_TOPIC = 0.05, CLOSE_TOPIC = 0.15; /* Cosines of two pages' texts. */

typedef struct {
    const SgTopicInput *input;
    const SgHabits *habits;
    const bool *is_content; /* By page. */
    GArray **chosen;        /* By page: of SgLinkCandidate, or NULL. */
} Search;

static int best_first(const void *left, const void *right) {
    const SgLinkCandidate *a = left, *b = right;
    if (a->odds != b->odds)
        return a->odds > b->odds ? -1 : 1;
    if (a->source != b->source)
        return a->source < b->source ? -1 : 1;
    return (a->sense > b->sense) - (a->sense < b->sense);
}

static bool may_link(const Search *search, uint32_t source, uint32_t target) {
    const SgTopicInput *input = search->input;
    bool is_wanted = input->only_target == SG_NONE
                         ? search->is_content[target] && input->shown[target]
                         : target == input->only_target;
    return is_wanted && source != target && sg_share_language(input->text, source, target) &&
           !sg_links_to(input->text->site, source, target);
}

/* The same words must not lead to two pages. `index` is that of a mention. */
static bool is_linked_on_page(const GArray *mentions, guint index) {
    const SgMention *all = (const SgMention *)mentions->data;
    guint i = index;
    while (i > 0 && all[i - 1].phrase == all[index].phrase)
        i--;
    for (; i < mentions->len && all[i].phrase == all[index].phrase; i++)
        if (all[i].target != SG_NONE && all[i].spelling == all[index].spelling)
            return true;
    return false;
}

static GArray *find_candidates(const Search *search, uint32_t source, const GArray *mentions) {
    const SgHabits *habits = search->habits;
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(SgLinkCandidate));
    for (guint i = 0; i < mentions->len; i++) {
        const SgMention *mention = &g_array_index(mentions, SgMention, i);
        if (mention->target != SG_NONE || is_linked_on_page(mentions, i))
            continue;
        for (uint32_t k = 0; k < habits->uses[mention->phrase].sense_count; k++) {
            SgLinkCandidate candidate = {source, mention, sg_sense_at(habits, mention->phrase, k),
                                         0, 0};
            if (!may_link(search, source, candidate.sense->page))
                continue;
            candidate.odds = sg_odds_of_words(habits, &candidate);
            g_array_append_val(candidates, candidate);
        }
    }
    g_array_sort(candidates, best_first);
    return candidates;
}

static bool overlap(SgRange a, SgRange b) {
    return a.start < b.end && b.start < a.end;
}

/* Keeps the best candidate for each of the first few targets. */
static void keep_one_per_target(GArray *candidates) {
    static const double MAX_ODDS_BEHIND = 3; /* For a further mention to count. */
    SgLinkCandidate *all = (SgLinkCandidate *)candidates->data;
    guint kept = 0;
    for (guint i = 0; i < candidates->len; i++) {
        guint k = 0;
        while (k < kept && all[k].sense->page != all[i].sense->page)
            k++;
        if (k == kept && kept < MAX_TRIALS)
            all[kept++] = all[i];
        else if (k < kept && all[k].odds - all[i].odds < MAX_ODDS_BEHIND)
            all[k].other_mentions += !overlap(all[k].mention->range, all[i].mention->range);
    }
    g_array_set_size(candidates, kept);
}

static bool conflicts(const GArray *chosen, const SgLinkCandidate *candidate) {
    for (guint i = 0; i < chosen->len; i++) {
        const SgMention *taken = g_array_index(chosen, SgLinkCandidate, i).mention;
        if (overlap(taken->range, candidate->mention->range) ||
            taken->spelling == candidate->mention->spelling)
            return true;
    }
    return false;
}

/* A quarry's "restoration" is not that of bandstands: a plain word needs a topic in common. */
static bool is_ambiguous(const SgHabits *habits, const SgLinkCandidate *link) {
    return sg_is_plain_word(habits->phrases, link->mention) &&
           sg_text_similarity(habits->text->vectors, link->source, link->sense->page) <
               RELATED_TOPIC;
}

static void choose_links(size_t item, unsigned worker G_GNUC_UNUSED, void *data) {
    const Search *search = data;
    const SgTopicInput *input = search->input;
    uint32_t source = (uint32_t)item;
    const GArray *mentions = search->habits->mentions->pages[source];
    if (!mentions || !search->is_content[source] || !input->shown[source])
        return;
    g_autoptr(GArray) candidates = find_candidates(search, source, mentions);
    keep_one_per_target(candidates);
    for (guint i = 0; i < candidates->len; i++) {
        SgLinkCandidate *candidate = &g_array_index(candidates, SgLinkCandidate, i);
        candidate->odds += sg_odds_of_pages(search->habits, candidate);
    }
    g_array_sort(candidates, best_first);
    const SgPageContent *pages = input->text->content->pages;
    guint room =
        CLAMP(pages[source].own_words / WORDS_PER_LINK, MIN_LINKS_PER_PAGE, MAX_LINKS_PER_PAGE);
    GArray *chosen = search->chosen[source] = g_array_new(FALSE, FALSE, sizeof(SgLinkCandidate));
    for (guint i = 0; i < candidates->len && chosen->len < room; i++) {
        const SgLinkCandidate *candidate = &g_array_index(candidates, SgLinkCandidate, i);
        if (!conflicts(chosen, candidate) &&
            !(input->only_safe && is_ambiguous(search->habits, candidate)) &&
            sg_content_similarity(&pages[source], &pages[candidate->sense->page]) < MAX_SIMILARITY)
            g_array_append_vals(chosen, candidate, 1);
    }
}

static double score_of(double odds) {
    return 1 / (1 + exp(-odds));
}

/* A site whose authors never link in their text gives all links low odds, and needs them most. */
static bool is_whole_title(const SgHabits *habits, const SgLinkCandidate *link) {
    uint32_t phrase = link->mention->phrase;
    return (link->sense->kinds & SG_NAME_TITLE) && habits->uses[phrase].titles == 1 &&
           sg_phrase_at(habits->phrases, phrase)->words > 1 &&
           !(link->mention->written &
             (SG_WRITTEN_IN_NAME | SG_WRITTEN_JOINED_LEFT | SG_WRITTEN_JOINED_RIGHT));
}

/* The weight orders the links that are good enough; it makes no bad one good. */
static GArray *best_links(Search *search, uint32_t count) {
    const SgTopicInput *input = search->input;
    double min_score = input->only_safe ? SAFE_SCORE : LEAST_SCORE;
    uint32_t sources = input->text->site->graph->node_count;
    g_autofree GArray **chosen = search->chosen = g_new0(GArray *, (size_t)sources + 1);
    sg_parallel_for(sources, input->text->threads, choose_links, search);
    GArray *best = g_array_new(FALSE, FALSE, sizeof(SgLinkCandidate));
    for (uint32_t source = 0; source < sources; source++) {
        g_autoptr(GArray) own = chosen[source];
        for (guint i = 0; own && i < own->len; i++) {
            SgLinkCandidate link = g_array_index(own, SgLinkCandidate, i);
            if (score_of(link.odds) < min_score && !is_whole_title(search->habits, &link))
                continue;
            link.odds += input->favour ? log(input->favour[link.sense->page]) : 0;
            g_array_append_val(best, link);
        }
    }
    g_array_sort(best, best_first);
    return g_array_set_size(best, MIN(best->len, count));
}

static char *reason_of(const SgHabits *habits, const SgLinkCandidate *link) {
    const SgSense *sense = link->sense;
    g_autoptr(GStrvBuilder) reasons = g_strv_builder_new();
    g_autofree char *linked =
        sense->linked == 1 ? g_strdup("another page links there with these words")
                           : g_strdup_printf("%u pages link there with these words", sense->linked);
    if (sense->linked > 0)
        g_strv_builder_add(reasons, linked);
    if (sense->kinds & SG_NAME_FROM_TITLE)
        g_strv_builder_add(reasons, sense->kinds & SG_NAME_TITLE ? "it is the target's title"
                                                                 : "it is in the target's title");
    else if (sense->linked == 0)
        g_strv_builder_add(reasons, "a list or a menu calls the target so");
    if (sg_text_similarity(habits->text->vectors, link->source, sense->page) >= CLOSE_TOPIC)
        g_strv_builder_add(reasons, "the two share a topic");
    if (sg_graph_find_edge(habits->prose, sense->page, link->source) != SG_NONE)
        g_strv_builder_add(reasons, "the target links back");
    g_auto(GStrv) all = g_strv_builder_end(reasons);
    return g_strjoinv("; ", all);
}

/* A bare number is no anchor: "9.4" becomes "Section 9.4". */
static SgRange with_label(const SgProse *prose, SgRange anchor) {
    const char *text = prose->text->str;
    if (strspn(text + anchor.start, "0123456789.") < anchor.end - anchor.start ||
        anchor.start < 2 || text[anchor.start - 1] != ' ')
        return anchor;
    SgRange longer = {anchor.start - 1, anchor.end};
    while (longer.start > 0 && g_ascii_isalpha(text[longer.start - 1]))
        longer.start--;
    for (guint i = 0; i < prose->links->len; i++)
        if (overlap(g_array_index(prose->links, SgRange, i), longer))
            return anchor;
    return g_ascii_isupper(text[longer.start]) ? longer : anchor;
}

typedef struct {
    const GArray *candidates;
    GArray *links;
    const uint32_t *first; /* By page: the first link from it, or SG_NONE. */
    const uint32_t *next;  /* By link: the next from the same page. */
} Quoting;

static void quote_page(uint32_t page, const SgHtmlSource *source, SgHtmlParser *parser,
                       unsigned worker G_GNUC_UNUSED, void *data) {
    const Quoting *quoting = data;
    g_autoptr(SgProse) prose = sg_prose_read(parser, source);
    for (uint32_t i = quoting->first[page]; i != SG_NONE; i = quoting->next[i]) {
        SgTopicLink *link = &g_array_index(quoting->links, SgTopicLink, i);
        SgRange words = g_array_index(quoting->candidates, SgLinkCandidate, i).mention->range;
        words = with_label(prose, words);
        link->anchor = g_strndup(prose->text->str + words.start, words.end - words.start);
        link->passage = sg_prose_passage(prose, words);
    }
}

/* The text of the pages is not kept, so those of the chosen links are read again. */
static bool quote_sources(const SgSiteText *text, const GArray *candidates, GArray *links,
                          GError **error) {
    uint32_t page_count = sg_site_page_count(text->site);
    g_autofree uint32_t *first = g_new(uint32_t, (size_t)page_count + 1);
    memset(first, 0xFF, sizeof *first * page_count);
    g_autofree uint32_t *next = g_new(uint32_t, links->len + 1);
    g_autofree uint32_t *sources = g_new(uint32_t, links->len + 1);
    size_t count = 0;
    for (guint i = 0; i < links->len; i++) {
        uint32_t source = g_array_index(links, SgTopicLink, i).source;
        if (first[source] == SG_NONE)
            sources[count++] = source;
        next[i] = first[source];
        first[source] = i;
    }
    return sg_site_visit_sources(text->site, sources, count, text->threads, quote_page,
                                 &(Quoting){candidates, links, first, next}, error);
}

static void clear_link(void *data) {
    SgTopicLink *link = data;
    g_free(link->anchor);
    g_free(link->passage);
    g_free(link->reason);
}

GArray *sg_suggest_topic_links(const SgTopicInput *input, uint32_t count, GError **error) {
    SgSiteText *text = input->text;
    g_autoptr(SgPhrases) phrases = sg_phrases_new(text, input->eligible, input->only_target);
    g_autoptr(SgMentions) mentions = sg_mentions_find(text, phrases, error);
    if (!mentions)
        return NULL;
    g_autoptr(SgHabits) habits = sg_habits_learn(text, phrases, mentions, input->eligible);
    g_autofree bool *is_content =
        sg_find_indexes(text->site, text->roles, text->content, input->template_links);
    for (uint32_t page = 0; page < mentions->page_count; page++)
        is_content[page] = !is_content[page] && input->eligible[page] &&
                           text->roles->pages[page].role == SG_ROLE_CONTENT;
    g_autoptr(GArray) best = best_links(&(Search){input, habits, is_content, NULL}, count);

    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(SgTopicLink));
    g_array_set_clear_func(links, clear_link);
    for (guint i = 0; i < best->len; i++) {
        const SgLinkCandidate *candidate = &g_array_index(best, SgLinkCandidate, i);
        SgTopicLink link = {.source = candidate->source,
                            .target = candidate->sense->page,
                            .reason = reason_of(habits, candidate),
                            .score = score_of(candidate->odds)};
        g_array_append_val(links, link);
    }
    return quote_sources(text, best, links, error) ? g_steal_pointer(&links) : NULL;
}
