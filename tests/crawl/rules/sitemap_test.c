#include "crawl/decompress.h"
#include "crawl/rules/sitemap.h"
#include "tests/support/shared_data.h"

static void test_public_sitemaps(void) {
    static const struct {
        const char *name;
        unsigned pages;
    } files[] = {{"sitemaps/hebdenbridgetimes-articles-sitemap.xml", 74},
                 {"sitemaps/shinpaideshou-news-sitemap.xml", 3},
                 {"sitemaps/sitemap.ns.xml", 2},
                 {"sitemaps/xmlSitemap.gz", 5}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = shared_data_path(files[i].name);
        g_autofree char *bytes = NULL;
        size_t length;
        if (!path)
            return;
        g_assert_true(g_file_get_contents(path, &bytes, &length, NULL));
        g_autoptr(SgResponse) response = sg_response_new("");
        response->body = g_string_new_len(bytes, (gssize)length);
        sg_response_gunzip(response, SG_LARGEST_SITEMAP);
        g_autoptr(SgSitemap) sitemap = sg_sitemap_parse(response->body->str, response->body->len);
        g_assert_cmpuint(sitemap->pages->len, ==, files[i].pages);
    }
}

static void check_pages(const char *text, const char *expected) {
    g_autoptr(SgSitemap) sitemap = sg_sitemap_parse(text, strlen(text));
    g_ptr_array_add(sitemap->pages, NULL);
    g_autofree char *pages = g_strjoinv(" ", (char **)sitemap->pages->pdata);
    g_assert_cmpstr(pages, ==, expected);
}

static void test_sloppy_files(void) {
    check_pages(
        "\n<?xml version='1.0'?><urlset><url><loc> /a?b&c "
        "</loc></url><url><loc>/d&amp;e</loc></url>"
        "<url><loc><![CDATA[/f&g]]></loc><i:image><i:loc>/no</i:loc></i:image></url><url><loc>/cut",
        "/a?b&c /d&e /f&g");
    check_pages("<!doctype html><html><body><a href=/no>Not found</a>", "");
    check_pages("Not found", "");
    check_pages("<?xml version='1.0' encoding='ISO-8859-2'?><u><url><loc>/\xB3</loc></url></u>",
                "/ł");
    check_pages("<?xml version='1.0' encoding='utf-16'?><u><url><loc>/ł</loc></url></u>", "/ł");
    check_pages("<b>Warning</b>: x\n<?xml version='1.0'?><urlset><url><loc>/a</loc></url></urlset>",
                "/a");
}

static void test_feeds(void) {
    check_pages("<rss><channel><link>/no</link><item><link>/a</link></item></channel></rss>", "/a");
    check_pages(
        "<feed><entry><link href='/a?b&amp;c'/><link rel='edit' href='/no'/></entry></feed>",
        "/a?b&c");
}

static void test_loads_no_entity(void) {
    check_pages("<!DOCTYPE u [<!ENTITY e SYSTEM 'file://" SG_SOURCE_DIR
                "/LICENSE'>]><u><url><loc>/&e;</loc></url></u>",
                "/&e;");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sitemap/public-sitemaps", test_public_sitemaps);
    g_test_add_func("/sitemap/sloppy-files", test_sloppy_files);
    g_test_add_func("/sitemap/feeds", test_feeds);
    g_test_add_func("/sitemap/loads-no-entity", test_loads_no_entity);
    return g_test_run();
}
