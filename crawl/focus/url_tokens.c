#include "crawl/focus/url_tokens.h"

#include "graph/address.h"
#include "page/strings.h"
#include "page/url/url.h"
#include "search/topic.h"

enum { SLOTS = 1 << 19 };

/* The losses below are in relevant pages found, on the tuning topics of tests/bench/topics.py. */

/* The relevance assumed for a site before any fetch. Without it, 10% are lost. */
#define PRIOR_RELEVANCE 0.1F
/* Without it, 37% are lost. */
#define INDEX_PAGE_BONUS 0.6F
/* After this many index pages the bonus is half. If it never falls, 11% are lost. */
#define INDEX_PAGES_AT_HALF_BONUS 10.0F
/* A longer name merely mentions a word such as "search". Without the limit, 14% are lost. */
enum { MAX_WORDS_IN_INDEX_NAME = 2 };
/* Shorter words do not count towards that limit, so "A-Z index" is an index page. */
enum { MIN_WORD_LENGTH = 3 };

typedef struct {
    float fetched;
    float topicality; /* The sum over those pages. */
} Counts;

struct SgTokenStats {
    Counts slots[SLOTS];
    bool is_expansion_term[SLOTS];
    float index_pages_fetched;
};

static uint32_t slot_of(const char *text, size_t length) {
    g_autofree char *token = g_strndup(text, length);
    return sg_string_hash(token) % SLOTS;
}

static void add_word(SgUrlTokens *tokens, const char *word) {
    uint32_t slot = slot_of(word, strlen(word));
    for (unsigned i = 0; i < tokens->word_count; i++)
        if (tokens->words[i] == slot)
            return;
    tokens->words[tokens->word_count++] = slot;
}

/* The word after `word`, folded, as a new string; or NULL. Skips numbers and short words. */
static char *next_word(const char *text, SgRange *word) {
    for (size_t length = strlen(text); sg_word_next(text, length, word);)
        if (word->end - word->start >= MIN_WORD_LENGTH && !g_ascii_isdigit(text[word->start]))
            return sg_word_fold(text + word->start, word->end - word->start);
    return NULL;
}

static void add_words(SgUrlTokens *tokens, const char *name) {
    g_autoptr(GString) split = g_string_new(NULL);
    sg_append_split_identifier(split, name);
    SgRange range = {0};
    for (char *word;
         tokens->word_count < SG_MAX_URL_WORDS && (word = next_word(split->str, &range));
         g_free(word))
        add_word(tokens, word);
}

/* Camel case is not split here: TreeMap must not count as "tree". */
static bool is_index_name(const char *name) {
    static const char *const index_words[] = {
        "index",  "sitemap", "contents",     "overview", "all",       "directory",   "archive",
        "search", "tree",    "übersicht",    "inhalt",   "suche",     "verzeichnis", "mapa",
        "spis",   "szukaj",  "wyszukiwarka", "sommaire", "recherche", "índice",      "indice",
        "buscar", "mappa",   "cerca",        "zoeken",   NULL};
    bool has_one = false;
    unsigned count = 0;
    SgRange range = {0};
    for (char *word; count <= MAX_WORDS_IN_INDEX_NAME && (word = next_word(name, &range));
         g_free(word), count++)
        has_one |= g_strv_contains(index_words, word);
    return has_one && count <= MAX_WORDS_IN_INDEX_NAME;
}

SgUrlTokens sg_url_tokens(const char *url, const char *anchor) {
    SgUrlTokens tokens = {0};
    SgUrlParts parts = sg_url_split(url);
    const char *name = parts.path + 1;
    const char *folder_name = name;
    for (const char *at = parts.path; at < parts.query; at++) {
        if (*at == '/' && tokens.folder_count < SG_MAX_URL_FOLDERS)
            tokens.folders[tokens.folder_count++] = slot_of(url, (size_t)(at + 1 - url));
        if (*at == '/' && at + 1 < parts.query) {
            folder_name = name;
            name = at + 1;
        }
    }
    g_autofree char *readable = sg_decoded_url(name);
    char *dot = *parts.query ? NULL : strrchr(readable, '.');
    if (dot) {
        tokens.is_file =
            sg_list_has_word("pdf doc docx xls xlsx ppt pptx odt ods rtf zip gz 7z jpg jpeg png "
                             "gif svg webp mp3 mp4 css js txt csv xml ics",
                             dot + 1);
        tokens.is_document = sg_list_has_word("pdf docx xlsx odt ods", dot + 1);
        *dot = '\0';
    }
    bool is_folder_default = strcmp(readable, "index") == 0;
    /* The leading slash keeps it distinct from the same word. */
    const char *own_name = (is_folder_default ? folder_name : name) - 1;
    tokens.name = slot_of(own_name, strlen(own_name));
    tokens.is_index_page = (!is_folder_default && is_index_name(readable)) || is_index_name(anchor);
    add_words(&tokens, readable);
    add_words(&tokens, anchor);
    return tokens;
}

SgTokenStats *sg_token_stats_new(void) {
    return g_new0(SgTokenStats, 1);
}

void sg_token_stats_free(SgTokenStats *stats) {
    g_free(stats);
}

static void add_fetch(Counts *counts, float topicality) {
    counts->fetched++;
    counts->topicality += topicality;
}

void sg_token_stats_add(SgTokenStats *stats, const SgUrlTokens *tokens, float topicality) {
    for (unsigned i = 0; i < tokens->folder_count; i++)
        add_fetch(&stats->slots[tokens->folders[i]], topicality);
    for (unsigned i = 0; i < tokens->word_count; i++)
        add_fetch(&stats->slots[tokens->words[i]], topicality);
    add_fetch(&stats->slots[tokens->name], topicality);
    stats->index_pages_fetched += tokens->is_index_page;
}

void sg_token_stats_set_expansion_terms(SgTokenStats *stats, const char *const *terms) {
    memset(stats->is_expansion_term, 0, sizeof stats->is_expansion_term);
    for (; *terms; terms++)
        stats->is_expansion_term[slot_of(*terms, strlen(*terms))] = true;
}

/* The mean topicality, with `prior` counted as one more page. */
static float smoothed_mean(Counts counts, float prior) {
    return (counts.topicality + prior) / (counts.fetched + 1);
}

SgTokenScores sg_token_scores(const SgTokenStats *stats, const SgUrlTokens *tokens) {
    SgTokenScores scores = {.folder_relevance = PRIOR_RELEVANCE,
                            .name_relevance = smoothed_mean(stats->slots[tokens->name], 0)};
    for (unsigned i = 0; i < tokens->folder_count; i++) {
        Counts counts = stats->slots[tokens->folders[i]];
        scores.folder_novelty = 1 / (counts.fetched + 1);
        scores.folder_relevance = smoothed_mean(counts, scores.folder_relevance);
    }
    for (unsigned i = 0; i < tokens->word_count; i++) {
        scores.word_relevance +=
            smoothed_mean(stats->slots[tokens->words[i]], 0) / (float)tokens->word_count;
        scores.has_expansion_term |= stats->is_expansion_term[tokens->words[i]];
    }
    return scores;
}

float sg_index_page_bonus(const SgTokenStats *stats, const SgUrlTokens *tokens) {
    if (!tokens->is_index_page)
        return 0;
    return INDEX_PAGE_BONUS * INDEX_PAGES_AT_HALF_BONUS /
           (INDEX_PAGES_AT_HALF_BONUS + stats->index_pages_fetched);
}
