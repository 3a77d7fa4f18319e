#include "metrics/content/content_template.h"

#include <glib.h>
#include <xxhash.h>

enum {
    LEAST_REPEATS = 4,
    FEWEST_LISTINGS = 12, /* Of fewer, most may well quote the same post. */
    MOST_MENU_WORDS = 8,
    END_BYTES = 12,
    /* A page has more to say with this many words, or this part of its prose, to itself. */
    ENOUGH_WORDS = 40,
    ENOUGH_PERCENT = 10,
};

typedef struct {
    uint64_t hash;
    uint32_t last_page;
    uint16_t pages;    /* 0 in a free slot. */
    uint16_t listings; /* Among those pages. */
    bool frames_other_text;
} Tally;

static bool is_repeated(const Tally *tally, size_t all_listings) {
    bool is_on_most_listings =
        2 * (size_t)tally->listings > all_listings && all_listings >= FEWEST_LISTINGS;
    return tally->pages - (is_on_most_listings ? 0 : tally->listings) >= LEAST_REPEATS;
}

/* Open addressing: a site has millions of blocks, and each is looked up only once this way. */
static uint32_t find_tally(const Tally *tallies, size_t mask, uint64_t hash) {
    size_t slot = hash & mask;
    while (tallies[slot].pages > 0 && tallies[slot].hash != hash)
        slot = (slot + 1) & mask;
    return (uint32_t)slot;
}

static uint32_t count_hash(Tally *tallies, size_t mask, uint64_t hash, const SgPageBlocks *page,
                           bool is_copy) {
    uint32_t slot = find_tally(tallies, mask, hash);
    Tally *tally = &tallies[slot];
    if (tally->pages == 0 || (tally->last_page != page->url && !is_copy))
        *tally = (Tally){hash, page->url, (uint16_t)(tally->pages + 1),
                         (uint16_t)(tally->listings + page->is_listing), false};
    return slot;
}

/* Paragraphs that begin and end alike are mostly one paragraph with a word or two changed. */
static uint64_t hash_ends(const char *text, size_t length) {
    size_t bytes = MIN(length, END_BYTES);
    return XXH3_64bits_withSeed(text + length - bytes, bytes, XXH3_64bits(text, bytes));
}

static void count_blocks(Tally *tallies, size_t mask, SgPageBlocks *page, bool is_copy) {
    for (uint32_t i = 0; i < page->count; i++) {
        SgBlock *block = &page->blocks[i];
        block->tally = block->ends_tally = count_hash(tallies, mask, block->hash, page, is_copy);
        if (block->words > MOST_MENU_WORDS)
            block->ends_tally = count_hash(
                tallies, mask, hash_ends(page->text + block->start, block->length), page, is_copy);
    }
}

static bool has_more_to_say(const Tally *tallies, const SgPageBlocks *page, size_t listings) {
    uint64_t rare = 0, repeated_prose = 0;
    for (uint32_t i = 0; i < page->count; i++) {
        const SgBlock *block = &page->blocks[i];
        if (!is_repeated(&tallies[block->ends_tally], listings))
            rare += block->words;
        else if (block->words > MOST_MENU_WORDS)
            repeated_prose += block->words;
    }
    bool is_home = page->url == 0;
    return is_home || rare >= ENOUGH_WORDS ||
           100 * rare >= ENOUGH_PERCENT * (rare + repeated_prose);
}

void sg_mark_template(SgPageBlocks *pages, size_t count) {
    size_t listings = 0;
    for (size_t i = 0; i < count; i++)
        listings += pages[i].is_listing;
    size_t hashes = 0;
    for (size_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < pages[i].count; k++)
            hashes += pages[i].blocks[k].words > MOST_MENU_WORDS ? 2 : 1;
    size_t mask = ((size_t)1 << g_bit_storage(hashes + hashes / 4)) - 1;
    g_autofree Tally *tallies = g_new0(Tally, mask + 1);
    g_autoptr(GHashTable) texts = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t i = 0; i < count; i++)
        count_blocks(tallies, mask, &pages[i], !g_hash_table_add(texts, &pages[i].text_hash));

    for (size_t i = 0; i < count; i++)
        if (has_more_to_say(tallies, &pages[i], listings))
            for (uint32_t k = 0; k < pages[i].count; k++)
                tallies[pages[i].blocks[k].tally].frames_other_text = true;

    for (size_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < pages[i].count; k++) {
            SgBlock *block = &pages[i].blocks[k];
            const Tally *tally = &tallies[block->tally];
            block->is_template = is_repeated(tally, listings) &&
                                 (block->words <= MOST_MENU_WORDS || tally->frames_other_text);
        }
}
