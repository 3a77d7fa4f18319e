#include "page/html/encoding.h"
#include "page/page.h"
#include "page/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    SgHtmlSource source = {size ? (const char *)data : "", size,
                           size % 8 ? "" : "application/xhtml+xml"};
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    g_autoptr(SgPage) page = sg_page_read(parser, &source, "http://s.test/a/b", NULL, NULL, NULL);
    g_assert_true(sg_is_utf8(page->texts->str, page->texts->len));
    g_autoptr(SgText) text = sg_text_new();
    sg_text_read(text, parser, &source, SG_TEXT_IDS | SG_TEXT_FOR_SEARCH);
    g_assert_true(sg_is_utf8(text->content->str, text->content->len));
    return 0;
}
