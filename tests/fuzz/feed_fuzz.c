#include "crawl/feeds/feed.h"
#include "page/html/encoding.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(SgFeed) feed =
        sg_feed_parse(&(SgServedFile){size ? (const char *)data : "", size, ""});
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    g_autoptr(GString) html = feed ? sg_feed_as_page(feed, "http://s.test/feed/", parser) : NULL;
    g_assert_true(!html || (sg_is_utf8(html->str, html->len) && !strstr(html->str, "<script")));
    return 0;
}
