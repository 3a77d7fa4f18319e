#include "metrics/content/content.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <zstd.h>

/* A site of the given sources, which it takes over. */
static SgSite *site_of(GPtrArray *sources) {
    SgSite *site = sg_site_new();
    site->graph = sg_graph_new(sources->len, NULL, 0);
    site->url_count = sources->len;
    site->urls = g_new0(SgUrlRecord, sources->len);
    g_autofree char *path = NULL;
    site->responses_fd = g_file_open_tmp(NULL, &path, NULL);
    g_unlink(path);
    for (guint i = 0; i < sources->len; i++) {
        size_t size = strlen(sources->pdata[i]);
        g_autofree char *frame = g_malloc(ZSTD_compressBound(size));
        size_t length = ZSTD_compress(frame, ZSTD_compressBound(size), sources->pdata[i], size, 1);
        site->urls[i] = (SgUrlRecord){.url = "/",
                                      .content_type = "text/html; charset=utf-8",
                                      .size = size,
                                      .response_offset = lseek(site->responses_fd, 0, SEEK_END),
                                      .source_length = length};
        g_assert_cmpint(write(site->responses_fd, frame, length), ==, length);
    }
    g_ptr_array_unref(sources);
    return site;
}

static SgContent *scan(GPtrArray *sources, const bool *only) {
    g_autoptr(SgSite) site = site_of(sources);
    return sg_content_scan(site, &(SgContentOptions){.only = only, .with_ids = true}, NULL);
}

static char *prose(uint32_t seed, unsigned words) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < words; i++)
        g_string_append_printf(text, "%sw%x", i ? " " : "", g_rand_int(random));
    return g_string_free(text, FALSE);
}

/* Short pages in a long template without a tag that gives it away. */
static GPtrArray *dressed(uint32_t design, unsigned count) {
    GPtrArray *sources = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *footer = prose(design, 300);
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *own = prose(1000 + i, 12);
        g_ptr_array_add(sources,
                        g_strdup_printf("<li>Menu %u<p>%s<div>%s</div>", design, own, footer));
    }
    return sources;
}

static void test_words_hashes_and_ids(void) {
    GPtrArray *sources = g_ptr_array_new();
    g_ptr_array_add(sources, "<nav>Go home</nav><p id=a>One <b>t</b>wo<script>no</script>");
    g_ptr_array_add(sources, "<nav>Go\n  home</nav>\n<div>One two</div><a name='b%20c'></a>");
    g_ptr_array_add(sources, "<p>日本語 text");
    g_ptr_array_add(sources, "<img src=x>");
    g_autoptr(SgContent) content = scan(sources, NULL);
    const SgPageContent *pages = content->pages;
    g_assert_cmpuint(pages[0].words, ==, 4);
    g_assert_cmpuint(pages[0].own_words, ==, 2);
    g_assert_cmpuint(pages[0].text_hash, ==, pages[1].text_hash);
    g_assert_cmpuint(pages[2].words, ==, 4);
    g_assert_cmpfloat(sg_content_similarity(&pages[3], &pages[3]), ==, 0);
    g_assert_true(sg_id_set_contains(pages[0].ids, "a") && sg_id_set_contains(pages[1].ids, "b c"));
    g_assert_false(sg_id_set_contains(pages[0].ids, "A") || sg_id_set_contains(pages[2].ids, "a"));
}

static void test_pages_are_known_in_a_new_template_and_not_alike_by_it(void) {
    enum { COUNT = 1100 };
    g_autoptr(SgContent) old = scan(dressed(1, COUNT), NULL);
    g_autoptr(GArray) within = sg_content_similar_pairs(old, old, 0.3);
    g_assert_cmpuint(within->len, ==, 0);

    bool only[COUNT] = {[41] = true};
    g_autoptr(SgContent) new = scan(dressed(2, COUNT), only);
    g_assert_false(new->pages[0].is_read);
    g_autoptr(GArray) between = sg_content_similar_pairs(old, new, 0.3);
    g_assert_cmpuint(between->len, ==, 1);
    g_assert_cmpuint(g_array_index(between, SgSimilarPair, 0).a, ==, 41);
    g_assert_cmpfloat(g_array_index(between, SgSimilarPair, 0).similarity, ==, 1);
}

static void test_copies_with_a_word_changed_are_no_template(void) {
    enum { OTHERS = 10, COPIES = 12 };
    GPtrArray *sources = dressed(1, OTHERS);
    for (unsigned copy = 0; copy < COPIES; copy++) {
        GString *source = g_string_new(NULL);
        for (unsigned part = 0; part < 4; part++) {
            g_autofree char *half = prose(50 + part, 40), *rest = prose(60 + part, 40);
            g_string_append_printf(source, "<p>%s %u %s", half, copy % 4 == part ? copy : 99, rest);
        }
        g_ptr_array_add(sources, g_string_free(source, FALSE));
    }
    g_autoptr(SgContent) content = scan(sources, NULL);
    const SgPageContent *copies = content->pages + OTHERS;
    for (unsigned copy = 1; copy < COPIES; copy++)
        g_assert_cmpfloat(sg_content_similarity(copies, copies + copy), >, 0.85);
}

/* A text that is the first part of another shares just that part of its phrases. */
static void test_similarity_estimates_the_share_of_common_phrases(void) {
    GPtrArray *sources = g_ptr_array_new_with_free_func(g_free);
    for (unsigned tenths = 1; tenths <= 10; tenths++) {
        g_ptr_array_add(sources, prose(tenths, 500));
        g_ptr_array_add(sources, prose(tenths, 50 * tenths));
    }
    g_autoptr(SgContent) content = scan(sources, NULL);
    for (unsigned tenths = 1; tenths <= 10; tenths++) {
        const SgPageContent *pair = &content->pages[2 * (tenths - 1)];
        g_assert_cmpfloat_with_epsilon(sg_content_similarity(pair, pair + 1), tenths / 10.0, 0.12);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/content/words", test_words_hashes_and_ids);
    g_test_add_func("/content/template",
                    test_pages_are_known_in_a_new_template_and_not_alike_by_it);
    g_test_add_func("/content/similarity", test_similarity_estimates_the_share_of_common_phrases);
    g_test_add_func("/content/copies", test_copies_with_a_word_changed_are_no_template);
    return g_test_run();
}
