#include "metrics/content/content_template.h"

#include "page/template_text.h"

#include <xxhash.h>

enum {
    MAX_LABEL_WORDS = 8, /* A longer block is prose. */
    END_BYTES = 12,
    /* A page has text of its own if this many words, or this share of its prose, are unique. */
    MIN_UNIQUE_WORDS = 40,
    MIN_UNIQUE_PERCENT = 10,
};

static bool is_prose(const SgBlock *block) {
    return block->words > MAX_LABEL_WORDS;
}

/* Paragraphs that begin and end alike are mostly one paragraph with a word or two changed. */
static uint64_t hash_ends(const char *text, size_t length) {
    size_t bytes = MIN(length, END_BYTES);
    return XXH3_64bits_withSeed(text + length - bytes, bytes, XXH3_64bits(text, bytes));
}

static void add_blocks(SgTemplateText *template, SgPageBlocks *page) {
    for (uint32_t i = 0; i < page->count; i++) {
        SgBlock *block = &page->blocks[i];
        block->id = block->ends_id = sg_template_text_add(template, block->hash);
        if (is_prose(block))
            block->ends_id =
                sg_template_text_add(template, hash_ends(page->text + block->start, block->length));
    }
}

static SgTemplateText *find_repeated_blocks(SgPageBlocks *pages, size_t count) {
    size_t hashes = 0;
    for (size_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < pages[i].count; k++)
            hashes += is_prose(&pages[i].blocks[k]) ? 2 : 1;
    SgTemplateText *template = sg_template_text_new(hashes, SG_TEMPLATE_MIN_PAGES);
    g_autoptr(GHashTable) seen_texts = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t i = 0; i < count; i++) {
        bool is_duplicate = !g_hash_table_add(seen_texts, &pages[i].text_hash);
        sg_template_text_begin_page(template, (SgSamplePage){pages[i].is_listing, is_duplicate});
        add_blocks(template, &pages[i]);
    }
    return template;
}

static bool has_own_text(const SgTemplateText *template, const SgPageBlocks *page) {
    uint64_t unique = 0, repeated_prose = 0;
    for (uint32_t i = 0; i < page->count; i++) {
        const SgBlock *block = &page->blocks[i];
        if (!sg_template_text_contains_id(template, block->ends_id))
            unique += block->words;
        else if (is_prose(block))
            repeated_prose += block->words;
    }
    bool is_home = page->url == 0;
    return is_home || unique >= MIN_UNIQUE_WORDS ||
           100 * unique >= MIN_UNIQUE_PERCENT * (unique + repeated_prose);
}

void sg_mark_template(SgPageBlocks *pages, size_t count) {
    g_autoptr(SgTemplateText) template = find_repeated_blocks(pages, count);
    g_autofree bool *is_beside_own_text = g_new0(bool, sg_template_text_id_limit(template));
    for (size_t i = 0; i < count; i++)
        if (has_own_text(template, &pages[i]))
            for (uint32_t k = 0; k < pages[i].count; k++)
                is_beside_own_text[pages[i].blocks[k].id] = true;
    for (size_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < pages[i].count; k++) {
            SgBlock *block = &pages[i].blocks[k];
            block->is_template = sg_template_text_contains_id(template, block->id) &&
                                 (!is_prose(block) || is_beside_own_text[block->id]);
        }
}
