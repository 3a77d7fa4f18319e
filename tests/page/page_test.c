#include "page/page.h"

static SgPage *read_page(const char *html, size_t length, const char *content_type) {
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    return sg_page_read(parser, &(SgHtmlSource){html, length, content_type}, "http://s.test/a/b",
                        NULL, NULL, NULL);
}

/* "PATH[#FRAGMENT][=ANCHOR]" for each link. */
static void check_links(const char *html, size_t length, const char *expected) {
    g_autoptr(SgPage) page = read_page(html, length, "text/html");
    g_autoptr(GString) found = g_string_new(NULL);
    for (unsigned i = 0; i < page->links->len; i++) {
        SgPageLink link = g_array_index(page->links, SgPageLink, i);
        const char *anchor = sg_page_text(page, link.anchor);
        g_string_append_printf(
            found, "%s%s%s%s%s%s", i ? " " : "",
            sg_page_text(page, g_array_index(page->targets, uint32_t, link.target)),
            link.fragment ? "#" : "", sg_page_text(page, link.fragment), *anchor ? "=" : "",
            anchor);
    }
    g_string_replace(found, "http://s.test", "", 0);
    g_assert_cmpstr(found->str, ==, expected);
}

#define CHECK_LINKS(html, expected) check_links(html, sizeof(html) - 1, expected)

static void test_kinds_of_link(void) {
    CHECK_LINKS("", "");
    CHECK_LINKS("<a href=m>x</a><base href='/k/'><base href='/no/'>", "/k/m=x");
    CHECK_LINKS("<map><area href=/r alt=Room></map><iframe src=/i></iframe>", "/r=Room /i");
    CHECK_LINKS("<frameset><frame src=/f><noframes><a href=/no></noframes></frameset>", "/f");
    CHECK_LINKS("<meta http-equiv=Refresh content=\"0; URL = '/n'x\">", "/n");
    CHECK_LINKS("<meta http-equiv=refresh content=30><meta http-equiv=refresh content=0;u>",
                "/a/u");
    CHECK_LINKS("<a href=mailto:a@b.test>m</a><a href=javascript:x()>j</a><a name=n>n</a>", "");
    CHECK_LINKS("<a href>e</a><a href='#caf%C3%A9'>f</a>", "/a/b=e /a/b#café=f");
    CHECK_LINKS("<link href=/style.css><img src=/i.png><script src=/s.js></script>", "");
    CHECK_LINKS("<svg><title/><a xlink:href=/s><text>t</text></a></svg>", "/s=t");
    CHECK_LINKS("<noscript><a href=/n>n</a></noscript>", "/n=n");
}

static void test_markup_that_misleads_parsers(void) {
    CHECK_LINKS("<p>\0<b\0>\0<a href=/x>x</a>", "/x=x");
    CHECK_LINKS("<!--><a href=/x></a><!---><a href=/y></a><!-- --!><a href=/z></a>", "/x /y /z");
    CHECK_LINKS("<!-- <a href=/no> -- > --><?php <a href=/no> ?><a href=/x></a>", "/x");
    CHECK_LINKS("<script>'</div><a href=/no>'</script ><a href=/x></a>", "/x");
    CHECK_LINKS("<script><!-- <script></script><a href=/no> --></script><a href=/x></a>", "/x");
    CHECK_LINKS("<textarea><a href=/no></textarea><title><a href=/no></title>", "");
    CHECK_LINKS("<template><template></template><a href=/no></a></template><a href=/x>", "/x");
    CHECK_LINKS("<a @click=\"e => f(e)\" :href='no' x-on:a.b=c #d HREF=/x href=/no>x</a>", "/x=x");
    CHECK_LINKS("<a href='?a=1&#top'></a><a href='?a&copy=2&amp;b'></a>",
                "/a/b?a=1&#top /a/b?a&copy=2&b");
    CHECK_LINKS("<a href='&sol;x'>&check;&copy &#150;&notit;</a>", "/x=✓© –¬it;");
    CHECK_LINKS("</html><a href=/x>x<a href=/y>y<a href='/cut", "/x=x /y=y");
}

static void test_deep_nesting(void) {
    g_autoptr(GString) html = g_string_new(NULL);
    for (int i = 0; i < 3000; i++)
        g_string_append(html, "<div><nav><b></footer>");
    g_string_append(html, "<a href=/x>x</a>");
    check_links(html->str, html->len, "/x=x");
}

static void test_anchor_text(void) {
    CHECK_LINKS("<a href=/x>\n <b>sa</b>le&nbsp; now<br>on </a>", "/x=sale now on");
    CHECK_LINKS("<a href=/x><h3>One</h3><p>two</p></a>", "/x=One two");
    CHECK_LINKS("<a href=/x><img alt=Logo></a><a href=/y><img alt=i>Text</a>", "/x=Logo /y=Text");
}

static void test_flags(void) {
    static const char html[] = "<meta name=ROBOTS content='noindex,follow'>"
                               "<link rel=canonical href=c#x><header><nav><a href=/1></a></nav>"
                               "</header><a href=/2 rel='me nofollow'></a><footer><a href=/3></a>";
    g_autoptr(SgPage) page = read_page(html, strlen(html), "");
    const SgPageLink *links = (SgPageLink *)page->links->data;
    g_assert_true(page->noindex);
    g_assert_cmpstr(sg_page_text(page, page->canonical), ==, "http://s.test/a/c");
    g_assert_cmpuint(links[0].flags, ==, SG_LINK_IN_HEADER | SG_LINK_IN_NAV);
    g_assert_cmpuint(links[1].flags, ==, SG_LINK_NOFOLLOW);
    g_assert_cmpuint(links[2].flags, ==, SG_LINK_IN_FOOTER);
}

static void test_an_article_owns_its_header_and_footer(void) {
    static const char html[] =
        "<article><header><a href=/0></a></header><footer><a href=/1></a></footer>"
        "<nav><a href=/2></a></nav></article>"
        "<footer><article><footer><a href=/3></a></footer></article><a href=/4></a></footer>"
        "<header><a href=/5></a></header><a href=/6></a>";
    static const uint8_t flags[] = {
        0, 0, SG_LINK_IN_NAV, SG_LINK_IN_FOOTER, SG_LINK_IN_FOOTER, SG_LINK_IN_HEADER, 0};
    g_autoptr(SgPage) page = read_page(html, strlen(html), "");
    g_assert_cmpuint(page->links->len, ==, G_N_ELEMENTS(flags));
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        g_assert_cmpuint(g_array_index(page->links, SgPageLink, i).flags, ==, flags[i]);
}

static void check_title(const char *html, size_t length, const char *type, const char *expected) {
    g_autoptr(SgPage) page = read_page(html, length, type);
    g_assert_cmpstr(sg_page_text(page, page->title), ==, expected);
}

#define CHECK_TITLE(html, type, expected) check_title(html, sizeof(html) - 1, type, expected)

static void test_titles_and_encodings(void) {
    CHECK_TITLE("<svg><title>icon</title></svg><title> A <b> </title><title>2</title>", "",
                "A <b>");
    CHECK_TITLE("<title>\xC5\xBC</title>", "", "ż");
    CHECK_TITLE("<title>\xE9\x80</title>", "", "é€");
    CHECK_TITLE("<title>a\xFF</title>", "text/html;charset=utf-8", "a\xEF\xBF\xBD");
    CHECK_TITLE("<meta charset=utf-8><title>\xBF</title>", "text/html; charset=\"CP1250\"", "ż");
    CHECK_TITLE("\xEF\xBB\xBF<title>\xC5\xBC</title>", "text/html; charset=cp1250", "ż");
    CHECK_TITLE("<!-- <meta charset=koi8-r> --><meta charset=latin2><title>\xB1</title>", "", "ą");
    CHECK_TITLE("<meta content='a; charset=sjis' http-equiv=content-type><title>\x93\xFA</title>",
                "text/html; charset=none", "日");
    CHECK_TITLE("<meta charset=utf-16><title>\xC5\xBC</title>", "", "ż");
    CHECK_TITLE("<?xml version='1.0' encoding='cp1251'?><title>\xE6</title>", "", "ж");
    CHECK_TITLE("\xFF\xFE<\0t\0i\0t\0l\0e\0>\0\x7C\x01", "", "ż");

    g_autofree char *late = g_strdup_printf("%2000s<meta charset=cp1251><title>\xE6</title>", "");
    check_title(late, strlen(late), "", "ж");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/page/kinds-of-link", test_kinds_of_link);
    g_test_add_func("/page/markup-that-misleads-parsers", test_markup_that_misleads_parsers);
    g_test_add_func("/page/deep-nesting", test_deep_nesting);
    g_test_add_func("/page/anchor-text", test_anchor_text);
    g_test_add_func("/page/flags", test_flags);
    g_test_add_func("/page/article", test_an_article_owns_its_header_and_footer);
    g_test_add_func("/page/titles-and-encodings", test_titles_and_encodings);
    return g_test_run();
}
