#include "page/robots_tag.h"

#include <glib.h>

static void test_directives(void) {
    g_assert_true(sg_robots_tag_has("nofollow, NoIndex", "noindex"));
    g_assert_true(sg_robots_tag_has("none", "nofollow"));
    g_assert_true(sg_robots_tag_has("max-image-preview:none, none", "noindex"));
    g_assert_false(sg_robots_tag_has("max-image-preview: none", "noindex"));
    g_assert_false(sg_robots_tag_has("noimageindex", "noindex"));
    g_assert_false(sg_robots_tag_has(NULL, "noindex"));
}

static bool forbids_indexing(const char *header) {
    g_autofree char *directives = sg_robots_header_for(header, "sitegraph");
    return sg_robots_tag_has(directives, "noindex");
}

static void test_for_us(void) {
    g_assert_true(forbids_indexing("noindex"));
    g_assert_true(forbids_indexing("SiteGraph : nofollow, noindex"));
    g_assert_true(forbids_indexing("noindex, GPTBot: nofollow"));
    g_assert_true(forbids_indexing("GPTBot: nofollow, *: none"));
    g_assert_true(forbids_indexing("max-snippet: 20, noindex"));
    g_assert_true(forbids_indexing("unavailable_after: Fri, 25 Jun 2027 15:00:00 GMT, noindex"));
}

static void test_for_others(void) {
    g_assert_false(forbids_indexing(""));
    g_assert_false(forbids_indexing("GPTBot: noindex"));
    g_assert_false(forbids_indexing("GPTBot:nofollow,noindex"));
    g_assert_false(forbids_indexing("sitegraph: nofollow, CCBot: max-snippet: 0, none"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/robots-tag/directives", test_directives);
    g_test_add_func("/robots-tag/for-us", test_for_us);
    g_test_add_func("/robots-tag/for-others", test_for_others);
    return g_test_run();
}
