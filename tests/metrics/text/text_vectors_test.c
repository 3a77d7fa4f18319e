#include "metrics/text/text_vectors.h"

enum { PAGES = 20, COMMON = 1000 };

/* Each page has a common term three times, and one term that it shares with a partner. */
static GArray *counts_of(uint32_t page) {
    SgWeightedTerm terms[] = {{COMMON, 3}, {page / 2 + 1, 1}};
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *terms), terms, 2);
}

static void test_a_common_term_is_cut_and_stays_common(void) {
    SgTermCounts *all = sg_term_counts_new(PAGES, 2);
    for (uint32_t page = 0; page < PAGES; page++) {
        g_autoptr(GArray) counts = counts_of(page);
        sg_term_counts_set(all, page, page % 2, counts);
    }
    g_autoptr(SgTextVectors) sample = sg_text_vectors_new(all, NULL, 1);

    SgTermCounts *cut = sg_term_counts_new(PAGES, 1);
    for (uint32_t page = PAGES; page-- > 0;) {
        g_autoptr(GArray) counts = counts_of(page);
        g_autoptr(GArray) kept = sg_cut_down_counts(counts, sample, page == 0 || page == 2 ? 2 : 1);
        sg_term_counts_set(cut, page, 0, kept);
    }
    g_autoptr(SgTextVectors) vectors = sg_text_vectors_new(cut, sample, 1);
    g_assert_cmpfloat(sg_term_weight(vectors, COMMON, 4), ==, 0);
    g_assert_cmpfloat(sg_term_share(vectors, COMMON), >, 0.8);
    g_assert_cmpfloat(sg_text_similarity(vectors, 0, 2), <, 0.05);

    g_autoptr(SgTextProbe) probe = sg_text_probe_new(vectors);
    for (uint32_t page = 0; page < PAGES; page++)
        g_assert_cmpfloat_with_epsilon(sg_text_probe_similarity(probe, page, 1),
                                       sg_text_similarity(vectors, page, 1), 1e-6);
    g_assert_cmpfloat(sg_text_similarity(vectors, 0, 1), >, 0.95);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text_vectors/cut_down", test_a_common_term_is_cut_and_stays_common);
    return g_test_run();
}
