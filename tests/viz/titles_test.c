#include "viz/titles.h"

/* Both lists are parted by semicolons. */
static void assert_names(const char *titles, const char *expected) {
    g_auto(GStrv) texts = g_strsplit(titles, ";", -1);
    g_auto(GStrv) names = g_strsplit(expected, ";", -1);
    g_autoptr(SgTable) nodes = sg_table_new(0);
    sg_table_add(nodes, "url", SG_TEXT);
    sg_table_add(nodes, "title", SG_TEXT);
    for (char **text = texts; *text; text++)
        sg_table_append(nodes, (SgCell[]){{.text = "http://a.test/p"}, {.text = *text}});
    SgSiteInfo site = {.start_url = "http://a.test/"};
    g_autoptr(SgTitles) found = sg_titles_new(&site, nodes);
    for (size_t i = 0; names[i]; i++) {
        g_autofree char *name = sg_titles_short_name(found, i);
        g_assert_cmpstr(name, ==, names[i]);
    }
}

static void test_drops_what_most_share(void) {
    assert_names("Acme;News | Acme;Jobs - UK | Acme", "Acme;News;Jobs - UK");
    assert_names("Acme: News;Acme: Jobs;Other", "News;Jobs;Other");
    assert_names("A (SE 17 - JDK);B (SE 17 - JDK)", "A;B");
    assert_names("start [Wiki];tea [Wiki]", "start;tea");
    assert_names("新闻｜公司;招聘｜公司", "新闻;招聘");
}

static void test_keeps_what_few_share(void) {
    assert_names("A | X;B | X;C | Y;D | Y", "A | X;B | X;C | Y;D | Y");
    assert_names("Alone | Acme", "Alone | Acme");
}

static void test_drops_long_subtitles(void) {
    assert_names("re — Regular expression operations;os — Short", "re;os — Short");
    assert_names("News: the second furnace is running", "News: the second furnace is running");
}

static void test_falls_back_on_the_url(void) {
    assert_names("Title; \v ", "Title;/p");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/titles/drops-what-most-share", test_drops_what_most_share);
    g_test_add_func("/titles/keeps-what-few-share", test_keeps_what_few_share);
    g_test_add_func("/titles/falls-back-on-the-url", test_falls_back_on_the_url);
    g_test_add_func("/titles/drops-long-subtitles", test_drops_long_subtitles);
    return g_test_run();
}
