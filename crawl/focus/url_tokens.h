/* The parts of URLs and link texts, and how the pages behind each have proved. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SG_MOST_FOLDERS = 6, SG_MOST_URL_WORDS = 6 };

typedef struct {
    uint32_t folders[SG_MOST_FOLDERS]; /* Its origin, and each folder down from there. */
    uint32_t words[SG_MOST_URL_WORDS];
    uint32_t name; /* Of its file, or of the folder that it is the front page of. */
    uint8_t folder_count;
    uint8_t word_count;
    bool is_overview; /* It looks like an index, a site map or a search page. */
    bool is_file;
} SgUrlTokens;

SgUrlTokens sg_url_tokens(const char *url, const char *anchor);

/* Of a fixed size: tokens may share a tally. */
typedef struct SgTokenTallies SgTokenTallies;

SgTokenTallies *sg_token_tallies_new(void);
void sg_token_tallies_free(SgTokenTallies *tallies);

void sg_token_tallies_add(SgTokenTallies *tallies, const SgUrlTokens *tokens, float topicality);
void sg_token_tallies_set_terms(SgTokenTallies *tallies, const char *const *terms);

typedef struct {
    /* The share of relevant pages. A folder that is little known takes after the one above it. */
    float of_folder;
    /* How far that share is above an ordinary one, for its words on average, and for the pages of
     * its name in other folders, such as other years or languages. 0 if they are unknown. */
    float of_words;
    float of_name;
    float is_untried; /* From 1, if no page of its own folder has been fetched, down to 0. */
    bool has_term;
    /* What a fetch is worth for the links that it may bring, where a relevant page is worth 1. An
     * overview or a first look into a folder is worth one while little else is. */
    float prospect;
} SgTokenRecord;

SgTokenRecord sg_token_record(const SgTokenTallies *tallies, const SgUrlTokens *tokens);
