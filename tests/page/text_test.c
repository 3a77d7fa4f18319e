#include "page/page.h"
#include "page/text.h"

static SgText *read_text(const char *html, SgTextDetail detail) {
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    SgText *text = sg_text_new();
    sg_text_read(text, parser, &(SgHtmlSource){html, strlen(html), ""}, detail);
    return text;
}

static void check_list(GString *list, const char *expected) {
    for (size_t i = 0; i + 1 < list->len; i++)
        if (!list->str[i])
            list->str[i] = '|';
    g_assert_cmpstr(list->str, ==, expected);
}

static void check_segments(const char *html, const char *expected) {
    g_autoptr(SgText) text = read_text(html, SG_TEXT_PLAIN);
    check_list(text->content, expected);
}

static void test_segments(void) {
    check_segments("", "");
    check_segments("<td>Room 4</td><td>desk@example.org</td>", "Room 4|desk@example.org");
    check_segments("<p><b>sa</b>le <i>now</i> <i>on</i><br>here", "sale now on here");
    check_segments("<p>a<section>b</section>c<ul><li>d<li>e</ul>", "a|b|c|d|e");
    check_segments("<title>t</title><style>s</style><script>j</script><template>x</template>y",
                   "y");
    check_segments("<pre> a\n\n b </pre>1 < 2 &amp; cast&shy;ing", "a b|1 < 2 & casting");
    check_segments("a\r\nb\rc&#13;d<p>\r<xmp>e\rf</xmp>", "a b c d|e f");
}

/* Long texts are copied many bytes at a time, so each oddity is tried at every place. */
static void test_squeezing_anywhere(void) {
    static const char *const oddities[][2] = {{"  ", " "},      {" \t\n", " "}, {"&nbsp; ", " "},
                                              {"&shy;", ""},    {"ż", "ż"},     {"&lt;\"", "<\""},
                                              {"\u200B ", " "}, {" ", " "}};
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (size_t i = 0; i < G_N_ELEMENTS(oddities); i++) {
        for (int at = 1; letters[at]; at++) {
            g_autofree char *html =
                g_strdup_printf("%.*s%s%s", at, letters, oddities[i][0], letters + at);
            g_autofree char *expected =
                g_strdup_printf("%.*s%s%s", at, letters, oddities[i][1], letters + at);
            check_segments(html, expected);
        }
    }
}

static void test_regions(void) {
    g_autoptr(SgText) text = read_text("<header>a</header><article><header>b</header>c</"
                                       "article><footer>d<noscript>e</noscript></footer>",
                                       SG_TEXT_PLAIN);
    static const uint8_t flags[] = {SG_LINK_IN_HEADER, 0, 0, SG_LINK_IN_FOOTER,
                                    SG_LINK_IN_FOOTER | SG_SEGMENT_IN_NOSCRIPT};
    check_list(text->content, "a|b|c|d|e");
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        g_assert_cmpuint(g_array_index(text->segments, SgSegment, i).flags, ==, flags[i]);
}

static void test_ids_and_language(void) {
    g_autoptr(SgText) text =
        read_text("<html lang=pl-PL><nav id=n>a</nav><p id=p>b<span id=s>c</span><a name=old></a>",
                  SG_TEXT_IDS);
    g_assert_cmpstr(text->language->str, ==, "pl-PL");
    check_list(text->ids, "n|p|s|old");
    check_list(text->content, "a|bc");
}

/* The name is longer than "id" by 32 bytes, and so is compared with it. */
static void test_nul_in_attribute_name(void) {
    static const char html[] = "<p id\0abcdefghijklmnopqrstuvwxyzabcde=x>a<p id=y>b";
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    g_autoptr(SgText) text = sg_text_new();
    sg_text_read(text, parser, &(SgHtmlSource){html, sizeof html - 1, ""}, SG_TEXT_IDS);
    check_list(text->ids, "y");
}

static void test_fields(void) {
    g_autoptr(SgText) text = read_text(
        "<title> A &amp; B </title><meta name=keywords content='x,  y'><meta charset=utf-8>"
        "<meta name=viewport content=wide><meta property=og:title content=z><title>second</title>"
        "<p>see <a href=a>the <b>list</b></a>, <a name=n>no link</a> <a href=b><img alt=Logo></a>",
        SG_TEXT_HEAD | SG_TEXT_ANCHORS);
    check_list(text->title, "A & B");
    check_list(text->metas, "x, y|z");
    check_list(text->anchors, "the list|Logo");
    check_list(text->content, "see the list, no link");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text/segments", test_segments);
    g_test_add_func("/text/squeezing-anywhere", test_squeezing_anywhere);
    g_test_add_func("/text/regions", test_regions);
    g_test_add_func("/text/ids-and-language", test_ids_and_language);
    g_test_add_func("/text/fields", test_fields);
    g_test_add_func("/text/nul-in-attribute-name", test_nul_in_attribute_name);
    return g_test_run();
}
