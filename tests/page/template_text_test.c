#include "page/template_text.h"

enum { MENU = 1, TEASER = 17, OTHER = 33 }; /* They collide in a small table. */

static void add_pages(SgTemplateText *template, unsigned count, SgSamplePage page, uint64_t hash) {
    for (unsigned i = 0; i < count; i++) {
        sg_template_text_begin_page(template, page);
        sg_template_text_add(template, hash);
    }
}

static void test_needs_enough_pages(void) {
    g_autoptr(SgTemplateText) template = sg_template_text_new(3, 3);
    add_pages(template, 3, (SgSamplePage){0}, MENU);
    add_pages(template, 2, (SgSamplePage){0}, TEASER);
    uint32_t teaser = sg_template_text_add(template, TEASER); /* Again on the same page. */
    g_assert_true(sg_template_text_contains(template, MENU));
    g_assert_false(sg_template_text_contains_id(template, teaser));
    g_assert_false(sg_template_text_contains(template, OTHER));
}

static void test_duplicates_count_once(void) {
    g_autoptr(SgTemplateText) template = sg_template_text_new(1, 2);
    add_pages(template, 1, (SgSamplePage){0}, MENU);
    add_pages(template, 5, (SgSamplePage){.is_duplicate = true}, MENU);
    g_assert_false(sg_template_text_contains(template, MENU));
}

static void test_listings_count_only_if_most_agree(void) {
    g_autoptr(SgTemplateText) template = sg_template_text_new(2, SG_TEMPLATE_MIN_PAGES);
    add_pages(template, 5, (SgSamplePage){.is_listing = true}, TEASER);
    g_assert_false(sg_template_text_contains(template, TEASER));
    add_pages(template, 7, (SgSamplePage){.is_listing = true}, MENU);
    g_assert_true(sg_template_text_contains(template, MENU));
    g_assert_false(sg_template_text_contains(template, TEASER));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/template-text/needs-enough-pages", test_needs_enough_pages);
    g_test_add_func("/template-text/duplicates-count-once", test_duplicates_count_once);
    g_test_add_func("/template-text/listings", test_listings_count_only_if_most_agree);
    return g_test_run();
}
