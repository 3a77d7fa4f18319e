#include "page/facts.h"
#include "page/text.h"

static void read_text(SgHtmlParser *parser, const SgHtmlSource *source, void *text) {
    sg_text_read(text, parser, source, SG_TEXT_IDS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    SgHtmlSource source = {size ? (const char *)data : "", size, ""};
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    g_autoptr(SgText) text = sg_text_new();
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    SgFactsInput input = {
        "https://s.test/a/b", "", size % 2, texts, {size % 3 ? read_text : NULL, text}};
    SgPageFacts facts = sg_page_facts_read(parser, &source, &input);
    g_assert_true(!facts.h1 || g_utf8_validate(facts.h1, -1, NULL));
    sg_page_facts_clear(&facts);
    return 0;
}
