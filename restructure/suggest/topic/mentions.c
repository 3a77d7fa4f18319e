#include "restructure/suggest/topic/mentions.h"

#include "base/parallel.h"
#include "page/strings.h"

#include <string.h>
#include <xxhash.h>

/* A shorter block, or one with more of its text in links, is a label or a list. */
enum { MIN_SENTENCE_WORDS = 6, MAX_LINKED_PERCENT = 66 };

typedef struct {
    uint32_t page;
    const SgProse *prose;
    guint next_link;     /* The first of the prose's links that may lie ahead. */
    GHashTable *targets; /* Of the page's links, by their text. */
    GHashTable *known;   /* The place in `found`, plus 1, by phrase, spelling and target. */
    GArray *found;
    GString *scratch;
} Worker;

typedef struct {
    const SgSiteText *text;
    const SgPhrases *phrases;
    SgMentions *mentions;
    Worker *workers;
    size_t *first_links; /* By page: where its links begin among those of the site. */
} Finder;

static void begin_page(void *data, unsigned index, uint32_t page, const SgProse *prose) {
    const Finder *finder = data;
    const SgSite *site = finder->text->site;
    Worker *worker = &finder->workers[index];
    worker->page = page;
    worker->prose = prose;
    worker->next_link = 0;
    for (size_t i = finder->first_links[page]; i < finder->first_links[page + 1]; i++) {
        const SgLink *link = &site->links->items[i];
        g_hash_table_insert(worker->targets, (void *)site->links->texts[link->anchor],
                            (void *)link);
    }
}

static uint32_t target_of(const Finder *finder, Worker *worker, SgRange anchor) {
    const SgSite *site = finder->text->site;
    g_string_append_len(g_string_truncate(worker->scratch, 0),
                        worker->prose->text->str + anchor.start, anchor.end - anchor.start);
    const SgLink *link = g_hash_table_lookup(worker->targets, worker->scratch->str);
    uint32_t page = link ? sg_url_landing(site->urls, link->target) : SG_NONE;
    return page < sg_site_page_count(site) && page != worker->page ? page : SG_LINKED_ELSEWHERE;
}

/* The first link that ends after `at`, or an empty range far beyond the text. */
static SgRange link_from(Worker *worker, uint32_t at) {
    const GArray *links = worker->prose->links;
    for (; worker->next_link < links->len; worker->next_link++)
        if (g_array_index(links, SgRange, worker->next_link).end > at)
            return g_array_index(links, SgRange, worker->next_link);
    return (SgRange){UINT32_MAX, UINT32_MAX};
}

static bool is_sentence(Worker *worker, const SgProseBlock *block, SgTokens tokens) {
    if (block->kind != SG_PROSE_TEXT || tokens.count < MIN_SENTENCE_WORDS)
        return false;
    link_from(worker, block->range.start);
    const GArray *links = worker->prose->links;
    uint64_t linked = 0;
    for (guint i = worker->next_link; i < links->len; i++) {
        SgRange link = g_array_index(links, SgRange, i);
        if (link.start >= block->range.end)
            break;
        linked += link.end - link.start;
    }
    return 100 * linked <= MAX_LINKED_PERCENT * (uint64_t)(block->range.end - block->range.start);
}

static uint8_t look_of(const char *text, SgRange range, bool begins_sentence) {
    uint8_t written = 0;
    for (const char *at = text + range.start; at < text + range.end; at = g_utf8_next_char(at)) {
        bool is_ascii = (unsigned char)*at < 0x80;
        if (is_ascii ? g_ascii_isupper(*at) : g_unichar_isupper(g_utf8_get_char(at))) {
            if (at > text + range.start)
                written |= at[-1] == ' ' ? SG_WRITTEN_CAPITAL : SG_WRITTEN_INNER_CAPITAL;
            else if (!begins_sentence)
                written |= SG_WRITTEN_CAPITAL;
        }
        written |= g_ascii_isdigit(*at) ? SG_WRITTEN_WITH_DIGIT : 0;
        written |= *at == '.' || *at == '_' ? SG_WRITTEN_WITH_SIGN : 0;
    }
    return written;
}

/* The mention of the tokens from `first` to `last`, without its phrase and its target. */
static SgMention describe(const char *text, SgTokens tokens, uint32_t first, uint32_t last) {
    const SgToken *items = tokens.items;
    SgRange own = {items[first].range.start, items[last].range.end};
    bool begins_sentence = first == 0 || text[items[first - 1].range.end] == '.';
    SgMention mention = {.before = first > 0 ? items[first - 1].term : 0,
                         .after = last + 1 < tokens.count ? items[last + 1].term : 0,
                         .written = look_of(text, own, begins_sentence)};
    for (; first > 0 && sg_is_joined(text, &items[first]); first--)
        mention.written |= SG_WRITTEN_JOINED_LEFT;
    for (; last + 1 < tokens.count && sg_is_joined(text, &items[last + 1]); last++)
        mention.written |= SG_WRITTEN_JOINED_RIGHT;
    mention.range = (SgRange){items[first].range.start, items[last].range.end};
    mention.written |= text[mention.range.end] == '(' ? SG_WRITTEN_AS_CALL : 0;
    mention.range.end += g_str_has_prefix(text + mention.range.end, "()") ? 2 : 0;
    mention.spelling =
        (uint32_t)XXH3_64bits_withSeed(text + own.start, own.end - own.start, mention.written);
    return mention;
}

static void keep(Worker *worker, SgMention mention) {
    uint64_t hash = ((uint64_t)mention.target << 32 | mention.spelling) + mention.target;
    void *key = GSIZE_TO_POINTER(hash);
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(worker->known, key));
    if (place == 0) {
        g_array_append_val(worker->found, mention);
        g_hash_table_insert(worker->known, key, GUINT_TO_POINTER(worker->found->len));
        return;
    }
    SgMention *known = &g_array_index(worker->found, SgMention, place - 1);
    if (known->written > mention.written) /* One that stands by itself is the better anchor. */
        *known = mention;
}

enum { MAX_MATCHES = 16, WHOLE_NAME = SG_NAME_TITLE | SG_NAME_TITLE_PART | SG_NAME_ANCHOR };

/* Finds the phrases that begin at the token `first` and end by `limit`. `named` is the token after
 * the whole names so far, and the result is that with the new ones. */
static uint32_t find_from(const Finder *finder, Worker *worker, SgTokens tokens, uint32_t first,
                          uint32_t limit, uint32_t target, uint32_t named) {
    const char *text = worker->prose->text->str;
    uint32_t phrases[MAX_MATCHES], count = 0, phrase = SG_NONE;
    for (; count < MAX_MATCHES && first + count < tokens.count; count++) {
        const SgToken *token = &tokens.items[first + count];
        if (token->range.end > limit ||
            (phrase = sg_phrase_extend(finder->phrases, phrase, text, token)) == SG_NONE)
            break;
        phrases[count] = phrase;
    }
    while (count-- > 0) {
        uint8_t kinds = sg_phrase_at(finder->phrases, phrases[count])->kinds;
        if (!kinds)
            continue;
        SgMention mention = describe(text, tokens, first, first + count);
        mention.phrase = phrases[count];
        mention.target = target;
        mention.written |= first + count < named ? SG_WRITTEN_IN_NAME : 0;
        if (target != SG_NONE || mention.range.end <= limit)
            keep(worker, mention);
        named = kinds & WHOLE_NAME ? MAX(named, first + count + 1) : named;
    }
    return named;
}

static void read_block(void *data, unsigned index, const SgProseBlock *block, SgTokens tokens) {
    const Finder *finder = data;
    Worker *worker = &finder->workers[index];
    if (!is_sentence(worker, block, tokens))
        return;
    uint32_t named = 0, target = SG_NONE, link_end = 0;
    for (uint32_t first = 0; first < tokens.count; first++) {
        uint32_t at = tokens.items[first].range.start;
        SgRange link = link_from(worker, at);
        if (link.start <= at && link.end != link_end) {
            target = target_of(finder, worker, link);
            link_end = link.end;
        }
        if (link.start <= at)
            named = find_from(finder, worker, tokens, first, link.end, target, named);
        else if (at >= link_end && !(first > 0 && tokens.items[first - 1].range.start < link_end &&
                                     sg_is_joined(worker->prose->text->str, &tokens.items[first])))
            named = find_from(finder, worker, tokens, first, link.start, SG_NONE, named);
    }
}

static int by_phrase(const void *left, const void *right) {
    const SgMention *a = left, *b = right;
    return (a->phrase > b->phrase) - (a->phrase < b->phrase);
}

static void end_page(void *data, unsigned index) {
    const Finder *finder = data;
    Worker *worker = &finder->workers[index];
    g_array_sort(worker->found, by_phrase);
    finder->mentions->pages[worker->page] = g_array_copy(worker->found);
    g_array_set_size(worker->found, 0);
    g_hash_table_remove_all(worker->known);
    g_hash_table_remove_all(worker->targets);
}

static size_t *find_first_links(const SgLinks *links, uint32_t page_count) {
    size_t *first = g_new(size_t, (size_t)page_count + 1);
    size_t link = 0;
    for (uint32_t page = 0; page <= page_count; page++) {
        while (link < links->count && links->items[link].source < page)
            link++;
        first[page] = link;
    }
    return first;
}

SgMentions *sg_mentions_find(SgSiteText *text, const SgPhrases *phrases, GError **error) {
    uint32_t page_count = sg_site_page_count(text->site);
    g_autoptr(SgMentions) mentions = g_new(SgMentions, 1);
    *mentions = (SgMentions){page_count, g_new0(GArray *, (size_t)page_count + 1)};
    unsigned threads = sg_thread_count(text->threads);
    g_autofree Worker *workers = g_new(Worker, threads);
    for (unsigned i = 0; i < threads; i++)
        workers[i] = (Worker){.targets = g_hash_table_new(sg_string_hash, g_str_equal),
                              .known = g_hash_table_new(NULL, NULL),
                              .found = g_array_new(FALSE, FALSE, sizeof(SgMention)),
                              .scratch = g_string_new(NULL)};
    g_autofree size_t *first_links = find_first_links(text->site->links, page_count);
    Finder finder = {text, phrases, mentions, workers, first_links};
    bool ok = sg_site_text_read(text, &(SgTextListener){begin_page, read_block, end_page, &finder},
                                error);
    for (unsigned i = 0; i < threads; i++) {
        g_hash_table_unref(workers[i].targets);
        g_hash_table_unref(workers[i].known);
        g_array_unref(workers[i].found);
        g_string_free(workers[i].scratch, TRUE);
    }
    return ok ? g_steal_pointer(&mentions) : NULL;
}

void sg_mentions_free(SgMentions *mentions) {
    if (!mentions)
        return;
    for (uint32_t page = 0; page < mentions->page_count; page++)
        g_clear_pointer(&mentions->pages[page], g_array_unref);
    g_free(mentions->pages);
    g_free(mentions);
}
