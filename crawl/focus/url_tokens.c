#include "crawl/focus/url_tokens.h"

#include "graph/address.h"
#include "page/strings.h"
#include "page/url/url.h"
#include "search/topic.h"

#include <math.h>

enum { SLOTS = 1 << 19, SHORTEST_WORD = 3, MOST_WORDS_OF_OVERVIEW = 2 };

#define UNTRIED_SHARE 0.1F
#define ORDINARY_SHARE 0.3F
#define WORTH_OF_OVERVIEW 0.6F
#define WORTH_OF_NEW_SITE 0.025F /* A new folder is worth less, the deeper it lies. */

typedef struct {
    float fetched;
    float relevant;
} Tally;

struct SgTokenTallies {
    Tally slots[SLOTS];
    bool is_term[SLOTS];
    Tally overviews;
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

/* The new folded word that follows `word`, or NULL. Numbers and very short words do not count. */
static char *next_word(const char *text, SgRange *word) {
    for (size_t length = strlen(text); sg_word_next(text, length, word);)
        if (word->end - word->start >= SHORTEST_WORD && !g_ascii_isdigit(text[word->start]))
            return sg_word_fold(text + word->start, word->end - word->start);
    return NULL;
}

static void add_words(SgUrlTokens *tokens, const char *name) {
    g_autoptr(GString) parted = g_string_new(NULL);
    sg_append_split_identifier(parted, name);
    SgRange place = {0};
    for (char *word;
         tokens->word_count < SG_MOST_URL_WORDS && (word = next_word(parted->str, &place));
         g_free(word))
        add_word(tokens, word);
}

/* Words are not parted here: a TreeMap is no tree. */
static bool names_an_overview(const char *name) {
    static const char *const overview_words[] = {
        "index",  "sitemap", "contents",     "overview", "all",       "directory",   "archive",
        "search", "tree",    "übersicht",    "inhalt",   "suche",     "verzeichnis", "mapa",
        "spis",   "szukaj",  "wyszukiwarka", "sommaire", "recherche", "índice",      "indice",
        "buscar", "mappa",   "cerca",        "zoeken",   NULL};
    bool has_one = false;
    unsigned count = 0;
    SgRange place = {0};
    for (char *word; count <= MOST_WORDS_OF_OVERVIEW && (word = next_word(name, &place));
         g_free(word), count++)
        has_one |= g_strv_contains(overview_words, word);
    return has_one && count <= MOST_WORDS_OF_OVERVIEW;
}

SgUrlTokens sg_url_tokens(const char *url, const char *anchor) {
    SgUrlTokens tokens = {0};
    SgUrlParts parts = sg_url_split(url);
    const char *name = parts.path + 1;
    const char *folder_name = name;
    for (const char *at = parts.path; at < parts.query; at++) {
        if (*at == '/' && tokens.folder_count < SG_MOST_FOLDERS)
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
        *dot = '\0';
    }
    bool is_front_page = strcmp(readable, "index") == 0;
    const char *own_name =
        (is_front_page ? folder_name : name) - 1; /* Its slash tells it from a word. */
    tokens.name = slot_of(own_name, strlen(own_name));
    tokens.is_overview =
        (!is_front_page && names_an_overview(readable)) || names_an_overview(anchor);
    add_words(&tokens, readable);
    add_words(&tokens, anchor);
    return tokens;
}

SgTokenTallies *sg_token_tallies_new(void) {
    return g_new0(SgTokenTallies, 1);
}

void sg_token_tallies_free(SgTokenTallies *tallies) {
    g_free(tallies);
}

static void count(Tally *tally, float topicality) {
    tally->fetched++;
    tally->relevant += topicality;
}

void sg_token_tallies_add(SgTokenTallies *tallies, const SgUrlTokens *tokens, float topicality) {
    for (unsigned i = 0; i < tokens->folder_count; i++)
        count(&tallies->slots[tokens->folders[i]], topicality);
    for (unsigned i = 0; i < tokens->word_count; i++)
        count(&tallies->slots[tokens->words[i]], topicality);
    count(&tallies->slots[tokens->name], topicality);
    if (tokens->is_overview)
        count(&tallies->overviews, topicality);
}

void sg_token_tallies_set_terms(SgTokenTallies *tallies, const char *const *terms) {
    memset(tallies->is_term, 0, sizeof tallies->is_term);
    for (; *terms; terms++)
        tallies->is_term[slot_of(*terms, strlen(*terms))] = true;
}

/* `doubt` is the number of ordinary pages that are taken to have come before. */
static float above_ordinary(Tally tally, float doubt) {
    return (tally.relevant - ORDINARY_SHARE * tally.fetched) / (tally.fetched + doubt);
}

SgTokenRecord sg_token_record(const SgTokenTallies *tallies, const SgUrlTokens *tokens) {
    enum { PATIENCE = 10 }; /* After so many overviews, the next is worth half. */
    SgTokenRecord record = {.of_folder = UNTRIED_SHARE,
                            .of_name = above_ordinary(tallies->slots[tokens->name], 0.5F)};
    for (unsigned i = 0; i < tokens->folder_count; i++) {
        Tally tally = tallies->slots[tokens->folders[i]];
        record.is_untried = 1 / (tally.fetched + 1);
        record.of_folder = (tally.relevant + record.of_folder) * record.is_untried;
        record.prospect =
            MAX(record.prospect, WORTH_OF_NEW_SITE * record.is_untried / (float)(i + 1));
    }
    for (unsigned i = 0; i < tokens->word_count; i++) {
        record.of_words +=
            above_ordinary(tallies->slots[tokens->words[i]], 2) / (float)tokens->word_count;
        record.has_term |= tallies->is_term[tokens->words[i]];
    }
    if (tokens->is_overview)
        record.prospect += WORTH_OF_OVERVIEW * PATIENCE / (PATIENCE + tallies->overviews.fetched);
    return record;
}
