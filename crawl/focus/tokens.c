#include "crawl/focus/tokens.h"

#include "graph/address.h"
#include "page/strings.h"
#include "page/url/url.h"
#include "search/topic.h"

#include <math.h>

enum { SLOTS = 1 << 19, SHORTEST_WORD = 3, LONGEST_OVERVIEW_NAME = 24 };

#define UNTRIED_SHARE 0.1F
#define WORTH_OF_OVERVIEW 1.5F
#define COST_OF_FILE 4.0F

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

static bool is_overview_word(const char *word) {
    return sg_list_has_word("index sitemap contents overview all directory archive search tree "
                            "übersicht inhalt suche verzeichnis mapa spis szukaj wyszukiwarka "
                            "sommaire recherche índice indice buscar mappa cerca zoeken",
                            word);
}

static void add_words(SgUrlTokens *tokens, const char *name, bool is_anchor) {
    g_autoptr(GString) parted = g_string_new(NULL);
    sg_append_parted(parted, name);
    for (SgRange word = {0};
         tokens->word_count < SG_MOST_URL_WORDS && sg_word_next(parted->str, parted->len, &word);) {
        if (word.end - word.start < SHORTEST_WORD || g_ascii_isdigit(parted->str[word.start]))
            continue;
        g_autofree char *folded = sg_word_fold(parted->str + word.start, word.end - word.start);
        uint32_t slot = slot_of(folded, strlen(folded));
        bool is_new = true;
        for (unsigned i = 0; i < tokens->word_count; i++)
            is_new &= tokens->words[i] != slot;
        if (is_new)
            tokens->words[tokens->word_count++] = slot;
        /* Every folder has an index.html. */
        tokens->is_overview |= parted->len <= LONGEST_OVERVIEW_NAME &&
                               (is_anchor || strcmp(name, "index") != 0) &&
                               is_overview_word(folded);
    }
}

SgUrlTokens sg_url_tokens(const char *url, const char *anchor) {
    SgUrlTokens tokens = {0};
    SgUrlParts parts = sg_url_split(url);
    const char *name = parts.path + 1;
    for (const char *at = parts.path; at < parts.query; at++) {
        if (*at == '/' && tokens.folder_count < SG_MOST_FOLDERS)
            tokens.folders[tokens.folder_count++] = slot_of(url, (size_t)(at + 1 - url));
        if (*at == '/' && at + 1 < parts.query)
            name = at + 1;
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
    add_words(&tokens, readable, false);
    add_words(&tokens, anchor, true);
    return tokens;
}

SgTokenTallies *sg_token_tallies_new(void) {
    return g_new0(SgTokenTallies, 1);
}

void sg_token_tallies_free(SgTokenTallies *tallies) {
    g_free(tallies);
}

static void count(Tally *tally, float devotion) {
    tally->fetched++;
    tally->relevant += devotion;
}

void sg_token_tallies_add(SgTokenTallies *tallies, const SgUrlTokens *tokens, float devotion) {
    for (unsigned i = 0; i < tokens->folder_count; i++)
        count(&tallies->slots[tokens->folders[i]], devotion);
    for (unsigned i = 0; i < tokens->word_count; i++)
        count(&tallies->slots[tokens->words[i]], devotion);
    if (tokens->is_overview)
        count(&tallies->overviews, devotion);
}

void sg_token_tallies_set_terms(SgTokenTallies *tallies, const char *const *terms) {
    memset(tallies->is_term, 0, sizeof tallies->is_term);
    for (; *terms; terms++)
        tallies->is_term[slot_of(*terms, strlen(*terms))] = true;
}

SgTokenRecord sg_token_record(const SgTokenTallies *tallies, const SgUrlTokens *tokens) {
    enum { DOUBT = 2 }; /* The number of pages that an expectation weighs as. */
    SgTokenRecord record = {.of_folder = UNTRIED_SHARE};
    for (unsigned i = 0; i < tokens->folder_count; i++) {
        Tally tally = tallies->slots[tokens->folders[i]];
        record.of_folder = (tally.relevant + DOUBT * record.of_folder) / (tally.fetched + DOUBT);
    }
    for (unsigned i = 0; i < tokens->word_count; i++) {
        Tally tally = tallies->slots[tokens->words[i]];
        record.of_best_word = fmaxf(record.of_best_word, tally.relevant / (tally.fetched + DOUBT));
        record.has_term |= tallies->is_term[tokens->words[i]];
    }
    return record;
}

float sg_token_prospect(const SgTokenTallies *tallies, const SgUrlTokens *tokens) {
    enum { PATIENCE = 20 }; /* After so many overviews, the next is worth half. */
    if (tokens->is_file)
        return -COST_OF_FILE;
    return tokens->is_overview
               ? WORTH_OF_OVERVIEW * PATIENCE / (PATIENCE + tallies->overviews.fetched)
               : 0;
}
