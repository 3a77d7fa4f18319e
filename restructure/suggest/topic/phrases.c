#include "restructure/suggest/topic/phrases.h"

#include <string.h>

enum { MAX_PHRASE_WORDS = 16, MAX_TITLE_RUN = 5 };

/* What stands between a token and the one before. */
typedef enum { GAP_SPACE, GAP_SIGN, GAP_PUNCTUATION } Gap;

static Gap gap_before(const char *text, const SgToken *token) {
    const char *gap = text + token[-1].range.end;
    size_t length = token->range.start - token[-1].range.end;
    if (length == 0 || (length == 1 && (*gap == ' ' || *gap == '-')))
        return GAP_SPACE;
    return memchr(gap, ' ', length) ? GAP_PUNCTUATION : GAP_SIGN;
}

bool sg_is_joined(const char *text, const SgToken *token) {
    const char *gap = text + token[-1].range.end;
    size_t length = token->range.start - token[-1].range.end;
    return length > 0 && strspn(gap, "._-:") >= length;
}

static void *key_of(uint32_t shorter, const char *text, const SgToken *token) {
    uint64_t gap = shorter == SG_NONE ? 0 : gap_before(text, token);
    uint64_t mixed = (((uint64_t)shorter << 32 | token->term) + (gap << 62)) * 0x9E3779B97F4A7C15U;
    return GSIZE_TO_POINTER(mixed ^ mixed >> 32);
}

uint32_t sg_phrase_extend(const SgPhrases *phrases, uint32_t shorter, const char *text,
                          const SgToken *token) {
    void *number = g_hash_table_lookup(phrases->numbers, key_of(shorter, text, token));
    return GPOINTER_TO_UINT(number) - 1;
}

static uint32_t add_word(SgPhrases *phrases, uint32_t shorter, const char *text,
                         const SgToken *token) {
    uint32_t number = sg_phrase_extend(phrases, shorter, text, token);
    if (number != SG_NONE)
        return number;
    uint8_t words = shorter == SG_NONE ? 1 : sg_phrase_at(phrases, shorter)->words + 1;
    g_array_append_vals(phrases->phrases, &(SgPhrase){shorter, token->term, words, 0}, 1);
    g_hash_table_insert(phrases->numbers, key_of(shorter, text, token),
                        GUINT_TO_POINTER(phrases->phrases->len));
    return phrases->phrases->len - 1;
}

static void add_name(SgPhrases *phrases, uint32_t phrase, uint32_t page, uint8_t kind) {
    g_array_index(phrases->phrases, SgPhrase, phrase).kinds |= kind;
    g_array_append_vals(phrases->names, &(SgName){phrase, page, kind}, 1);
}

static bool begins_part(const char *title, SgTokens tokens, uint32_t index) {
    return index == 0 || index == tokens.count ||
           gap_before(title, &tokens.items[index]) == GAP_PUNCTUATION;
}

static bool begins_word(const char *title, SgTokens tokens, uint32_t index) {
    return index == 0 || index == tokens.count || !sg_is_joined(title, &tokens.items[index]);
}

/* The kind of name that the tokens from `first` up to `end` of a title are, or 0. */
static uint8_t kind_of_run(const char *title, SgTokens tokens, uint32_t first, uint32_t end,
                           uint32_t min_words) {
    if (first == 0 && end == tokens.count)
        return SG_NAME_TITLE;
    if (begins_part(title, tokens, first) && begins_part(title, tokens, end))
        return SG_NAME_TITLE_PART;
    bool is_run = end - first >= min_words && end - first <= MAX_TITLE_RUN;
    return is_run && begins_word(title, tokens, end) ? SG_NAME_TITLE_WORDS : 0;
}

static void add_title(SgPhrases *phrases, SgTokenizer *tokenizer, const char *title, uint32_t page,
                      uint32_t min_words) {
    SgTokens tokens = sg_tokenize_string(tokenizer, title);
    tokens.count = MIN(tokens.count, MAX_PHRASE_WORDS);
    for (uint32_t first = 0; first < tokens.count; first++) {
        if (!begins_word(title, tokens, first))
            continue;
        uint32_t last = tokens.count, phrase = SG_NONE;
        if (!begins_part(title, tokens, first))
            last = MIN(last, first + MAX_TITLE_RUN);
        for (uint32_t end = first + 1; end <= last; end++) {
            phrase = add_word(phrases, phrase, title, &tokens.items[end - 1]);
            uint8_t kind = kind_of_run(title, tokens, first, end, min_words);
            if (kind)
                add_name(phrases, phrase, page, kind);
        }
        if (first == 0)
            phrases->titles[page] = phrase;
    }
}

static void add_anchor(SgPhrases *phrases, SgTokenizer *tokenizer, const char *anchor,
                       uint32_t page) {
    SgTokens tokens = sg_tokenize_string(tokenizer, anchor);
    uint32_t phrase = SG_NONE;
    for (uint32_t end = 1; end <= tokens.count && tokens.count <= MAX_PHRASE_WORDS; end++) {
        phrase = add_word(phrases, phrase, anchor, &tokens.items[end - 1]);
        if (end == tokens.count)
            add_name(phrases, phrase, page, SG_NAME_ANCHOR);
        else if (sg_is_joined(anchor, &tokens.items[end]))
            add_name(phrases, phrase, page, SG_NAME_ANCHOR_START);
    }
}

/* A text that links to many pages, such as "Next", names none: only its first few count. */
static void add_anchors(SgPhrases *phrases, SgTokenizer *tokenizer, const SgSite *site,
                        const bool *targets) {
    enum { MAX_TARGETS = 3 };
    typedef struct {
        uint32_t count, pages[MAX_TARGETS];
    } Targets;
    g_autofree Targets *by_text = g_new0(Targets, (size_t)site->links->text_count + 1);
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        Targets *known = &by_text[link->anchor];
        uint32_t page = known->count < MAX_TARGETS ? sg_url_landing(site->urls, link->target) : 0;
        bool is_new = known->count < MAX_TARGETS && page < sg_site_page_count(site) &&
                      targets[page] && page != link->source;
        for (uint32_t k = 0; is_new && k < known->count; k++)
            is_new = known->pages[k] != page;
        if (!is_new)
            continue;
        known->pages[known->count++] = page;
        add_anchor(phrases, tokenizer, site->links->texts[link->anchor], page);
    }
}

SgPhrases *sg_phrases_new(const SgSiteText *text, const bool *targets, uint32_t wanted) {
    uint32_t page_count = sg_site_page_count(text->site);
    SgPhrases *phrases = g_new(SgPhrases, 1);
    *phrases = (SgPhrases){.phrases = g_array_new(FALSE, FALSE, sizeof(SgPhrase)),
                           .names = g_array_new(FALSE, FALSE, sizeof(SgName)),
                           .titles = g_new(uint32_t, (size_t)page_count + 1),
                           .numbers = g_hash_table_new(NULL, NULL)};
    g_autoptr(SgTokenizer) tokenizer = sg_tokenizer_new(text->language);
    for (uint32_t page = 0; page < page_count; page++) {
        phrases->titles[page] = SG_NONE;
        if (targets[page])
            add_title(phrases, tokenizer, text->names[page], page, page == wanted ? 1 : 2);
    }
    add_anchors(phrases, tokenizer, text->site, targets);
    return phrases;
}

void sg_phrases_free(SgPhrases *phrases) {
    if (!phrases)
        return;
    g_array_unref(phrases->phrases);
    g_array_unref(phrases->names);
    g_free(phrases->titles);
    g_hash_table_unref(phrases->numbers);
    g_free(phrases);
}
