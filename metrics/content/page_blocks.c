#include "metrics/content/page_blocks.h"

#include "metrics/content/content_sketch.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static void keep_whole_text(SgPageBlocks *page, const GString *text, size_t max_blocks) {
    page->is_read = true;
    page->text = g_memdup2(text->str, text->len);
    page->text_hash = XXH3_64bits(text->str, text->len);
    page->blocks = g_new(SgBlock, max_blocks);
}

static void add_block(SgPageBlocks *page, uint32_t start, uint32_t length, uint32_t words) {
    page->blocks[page->count++] = (SgBlock){.hash = XXH3_64bits(page->text + start, length),
                                            .start = start,
                                            .length = length,
                                            .words = words};
}

void sg_page_blocks_keep_text(SgPageBlocks *page, const SgText *text) {
    keep_whole_text(page, text->content, text->segments->len);
    page->ids = sg_id_set_new(text->ids);
    for (guint i = 0; i < text->segments->len; i++) {
        const SgSegment *segment = &g_array_index(text->segments, SgSegment, i);
        uint32_t words = sg_count_words(page->text + segment->start, segment->length);
        page->words += segment->flags & SG_SEGMENT_IN_NOSCRIPT ? 0 : words;
        if (segment->flags == 0)
            add_block(page, segment->start, segment->length, words);
    }
}

void sg_page_blocks_keep_prose(SgPageBlocks *page, SgProse *prose) {
    keep_whole_text(page, prose->text, prose->blocks->len);
    page->prose = prose;
    for (guint i = 0; i < prose->blocks->len; i++) {
        SgRange range = g_array_index(prose->blocks, SgProseBlock, i).range;
        uint32_t words = sg_count_words(page->text + range.start, range.end - range.start);
        page->words += words;
        add_block(page, range.start, range.end - range.start, words);
    }
}

static void read_text_and_ids(SgHtmlParser *parser, const SgHtmlSource *source, void *text) {
    sg_text_read(text, parser, source, SG_TEXT_IDS);
}

void sg_read_text_with_next_parse(SgHtmlParser *parser, SgText *text) {
    sg_html_share_next_parse(parser, (SgHtmlJob){read_text_and_ids, text});
}

void sg_page_blocks_clear(SgPageBlocks *page) {
    g_free(page->blocks);
    g_free(page->text);
    g_free(page->ids);
    sg_prose_free(page->prose);
}
