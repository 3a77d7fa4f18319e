/* The tokens of URLs and link texts (folders, words, file names), and how relevant the fetched
 * pages with each token were. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* They fix the memory for each URL. */
enum { SG_MAX_URL_FOLDERS = 6, SG_MAX_URL_WORDS = 6 };

/* Tokens are hashed to slots of an SgTokenStats. */
typedef struct {
    uint32_t folders[SG_MAX_URL_FOLDERS]; /* Its origin, and each folder down from there. */
    uint32_t words[SG_MAX_URL_WORDS];     /* Of its file name and its link text. */
    uint32_t name;                        /* Its file name, or its folder's for an index.html. */
    uint8_t folder_count;
    uint8_t word_count;
    bool is_index_page; /* It looks like an index, a site map or a search page. */
    bool is_document;   /* It is a file of a format that can be read. */
    bool is_file;       /* Its extension is not that of a web page. */
} SgUrlTokens;

SgUrlTokens sg_url_tokens(const char *url, const char *anchor);

/* A hash table of fixed size, in which tokens may collide. */
typedef struct SgTokenStats SgTokenStats;

SgTokenStats *sg_token_stats_new(void);
void sg_token_stats_free(SgTokenStats *stats);

/* Counts a URL that has been fetched. */
void sg_token_stats_add(SgTokenStats *stats, const SgUrlTokens *tokens, float topicality);
void sg_token_stats_set_expansion_terms(SgTokenStats *stats, const char *const *terms);

/* Each relevance is a smoothed mean of the topicality of fetched pages. */
typedef struct {
    float folder_relevance; /* A folder with few fetches is close to its parent folder. */
    float word_relevance;   /* Averaged over its words. */
    float name_relevance;   /* Of its name in other folders, such as other years or languages. */
    float folder_novelty;   /* 1 until a page of its folder is fetched, and then towards 0. */
    bool has_expansion_term;
} SgTokenScores;

SgTokenScores sg_token_scores(const SgTokenStats *stats, const SgUrlTokens *tokens);

/* The value of the links that an index page may bring, where a relevant page is worth 1. It is 0
 * for other pages. */
float sg_index_page_bonus(const SgTokenStats *stats, const SgUrlTokens *tokens);
