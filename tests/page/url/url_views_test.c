#include "page/url/url_views.h"

static void check_view(const char *page, const char *url, SgUrlRelation relation,
                       const char *shape) {
    g_auto(SgUrlPath) from;
    g_auto(SgUrlPath) to;
    sg_url_path_init(&from, page);
    sg_url_path_init(&to, url);
    g_autofree char *found = sg_view_shape(&to, &from);
    g_assert_cmpstr(found, ==, shape);
    g_assert_cmpint(sg_url_relation(&to, &from), ==, relation);
}

static void test_views(void) {
    check_view("/tea/", "/tea/?replytocom=7", SG_URL_ADDS_QUERY, "*?replytocom=#");
    check_view("/doku.php?id=tea", "/doku.php?id=tea&do=edit", SG_URL_ADDS_QUERY, "*?do=edit");
    check_view("/wiki/tea", "/wiki/tea/history", SG_URL_BELOW_PAGE, "*/history");
    check_view("/wiki/tea", "/print/tea.html", SG_URL_NAMES_PAGE, "/print/*");
    check_view("/wiki/Green_tea", "/index.php?title=Green+tea&action=info", SG_URL_NAMES_PAGE,
               "/index.php?title=*&action=info");
}

static void test_other_pages(void) {
    check_view("/", "/about/", SG_URL_UNRELATED, "/about/");
    check_view("/wiki/tea", "/wiki/protea", SG_URL_UNRELATED, "/wiki/protea");
    check_view("/index.php?id=1", "/index.php?id=21", SG_URL_UNRELATED, "/index.php?id=#");
}

static void check_family(const char *url, const char *family) {
    g_auto(SgUrlPath) path;
    sg_url_path_init(&path, url);
    g_autofree char *found = sg_url_family(&path);
    g_assert_cmpstr(found, ==, family);
}

static void test_families(void) {
    check_family("/", "/");
    check_family("/2024/05/tea/", "/#/#/");
    check_family("/shop.php?id=3&colour=red", "/shop.php/?id&colour");
    check_family("/wiki/Special:Search", "Special:");
    check_family("/index.php?title=Talk:Tea", "Talk:");
    check_family("/talks/12:30", "/talks/");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/url-views/views", test_views);
    g_test_add_func("/url-views/other-pages", test_other_pages);
    g_test_add_func("/url-views/families", test_families);
    return g_test_run();
}
