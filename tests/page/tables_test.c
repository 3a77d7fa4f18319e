#include "page/tables.h"

#include "page/text.h"

static SgText *read_rows(const char *html) {
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    SgText *text = sg_text_new();
    sg_text_read(text, parser, &(SgHtmlSource){html, strlen(html), ""}, SG_TEXT_ROWS);
    return text;
}

static void check(const char *table, const char *expected) {
    g_autofree char *html = g_strconcat("<p>before</p><table", table, "</table>after", NULL);
    g_autoptr(SgText) text = read_rows(html);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < text->segments->len; i++) {
        SgSegment segment = g_array_index(text->segments, SgSegment, i);
        g_assert_cmpuint(strlen(text->content->str + segment.start), ==, segment.length);
        g_string_append_printf(lines, "%s/", text->content->str + segment.start);
    }
    g_autofree char *whole = g_strconcat("before/", expected, "/after/", NULL);
    g_assert_cmpstr(lines->str, ==, whole);
}

static void test_marked_headings(void) {
    check("><caption>Open</caption><tr><th>Item<th>Closes:<tr><td><p>Salt<p>Lot 1<td>May"
          "<tr><td>Coke<td><tr><td colspan=2>Older",
          "Open/Item: Salt Lot 1 | Closes: May/Item: Coke/Older");
    check("><thead><tr><td>Item<td>Closes</thead><tr><td>Salt<td>soon<tr><th>Item<th>Closes",
          "Item: Salt | Closes: soon/Item/Closes");
    check("><tr><td><th>Closes<tr><th>Salt<td>May", "Salt | Closes: May");
    check("><tr><th>Item<td>Salt<tr><th>Closes<td>May<td>noon", "Item: Salt/Closes: May | noon");
    check("><tr><th>Item<th>Closes", "Item/Closes");
}

static void test_spans(void) {
    check("><tr><th rowspan=2>Item<th colspan=2>Date<tr><th>from<th>to"
          "<tr><td rowspan=2>Salt<td>May<td>June<tr><td colspan=2>July",
          "Item: Salt | Date from: May | Date to: June/Item: Salt | Date from: July");
    check("><tr><th>a<th>b<tr><td colspan=-3 rowspan=x>c<td colspan=99999999999>d<td>e", "c/d/e");
}

static void test_unmarked_data(void) {
    check("><tr><td><b>Item</b><td><b>Closes</b><tr><td>Salt<td>4 May<tr><td>Coke<td>9 May",
          "Item: Salt | Closes: 4 May/Item: Coke | Closes: 9 May");
    check("><tr><td>Salt<td>4 May<tr><td>Coke<td>9 May", "Salt | 4 May/Coke | 9 May");
    check("><tr><td>Item:<td>Salt<tr><td>Closes:<td>soon", "Item: Salt/Closes: soon");
}

static void test_layout(void) {
    check("><tr><td>Menu<td>Founded in 1887", "Menu/Founded in 1887");
    check("><tr><td>Logo<td>Search<tr><td>Menu<td>Welcome", "Logo/Search/Menu/Welcome");
    check(" role=presentation><tr><th>a<th>b<tr><td>1<td>2", "a/b/1/2");
    check("><tr><td>Logo<td>Search<tr><td>Menu<td><p>1<p>2<p>3<p>4<p>5",
          "Logo/Search/Menu/1/2/3/4/5");
    check("><tr><td>Logo<td>Search<tr><td>Menu<td><table><tr><th>a<th>b<tr><td>1<td>2</table>c",
          "Logo/Search/Menu/a: 1 | b: 2/c");
    check("><tr><th>Item<th>Files<tr><td>Salt<td><table><tr><td>a.pdf<td>9 KB</table>",
          "Item: Salt | Files: a.pdf 9 KB");
}

static void test_many_rows_without_end_tags(void) {
    g_autoptr(GString) html = g_string_new(NULL);
    for (int i = 0; i < 50 * 50; i++)
        g_string_append_printf(html, "%s<tr><td>c<td>d",
                               i % 50 ? "" : "</table><table><thead><tr><th>a<th>b<tbody>");
    g_autoptr(SgText) text = read_rows(html->str);
    g_assert_cmpuint(text->content->len, ==, 50 * 50 * sizeof "a: c | b: d");
}

static void test_repeated_headings_are_bounded(void) {
    g_autoptr(GString) html = g_string_new("<table><tr>");
    g_autofree char *long_cell = g_strnfill(10000, 'x');
    g_string_append_printf(html, "<th>a<th>b<tr><td rowspan=9999>%s", long_cell);
    for (int i = 0; i < 5000; i++)
        g_string_append(html, "<tr><td>y");
    g_autoptr(SgText) text = read_rows(html->str);
    g_assert_cmpuint(text->content->len, <, html->len);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tables/marked-headings", test_marked_headings);
    g_test_add_func("/tables/spans", test_spans);
    g_test_add_func("/tables/unmarked-data", test_unmarked_data);
    g_test_add_func("/tables/layout", test_layout);
    g_test_add_func("/tables/many-rows", test_many_rows_without_end_tags);
    g_test_add_func("/tables/bounded", test_repeated_headings_are_bounded);
    return g_test_run();
}
