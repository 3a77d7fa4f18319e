#include "search/site_search.h"
#include "tests/support/folder_site.h"

enum { PAGES = 40, QUERIES = 200 };

static const char *const words[] = {"iron",   "Irons",   "cast",       "casting", "CASTS", "melt",
                                    "melted", "scrap",   "ferroalloy", "dying",   "die",   "żeliwo",
                                    "żeliwa", "ŻELIWEM", "Haus",       "Häuser",  "铸铁",  "铁管",
                                    "C++",    "c",       "e-mail",     "ﬁne",     "fine",  "p7"};

static const char *pick(GRand *random, const char *const *choices, size_t count) {
    return choices[g_rand_int_range(random, 0, (int)count)];
}

#define PICK(...)                                                                                  \
    pick(random, (const char *[]){__VA_ARGS__}, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))

static const char *any_word(GRand *random) {
    return pick(random, words, G_N_ELEMENTS(words));
}

/* Mostly filler, so that a word is missing from many of a page's passages. */
static void add_segment(GString *html, GRand *random) {
    g_string_append(
        html, PICK("<p>", "<p>", "<li>", "<nav>", "</nav>", "<p><a href=p1.html>", "</a><p>"));
    bool is_filler = g_rand_int_range(random, 0, 8) > 0;
    for (int count = g_rand_int_range(random, 1, is_filler ? 60 : 8); count > 0; count--)
        g_string_append_printf(html, "%s ", is_filler ? "lorem" : any_word(random));
    if (g_rand_int_range(random, 0, 100) == 0)
        g_string_append(html, "desk@example.org <img alt=scrap>");
}

static SgSite *random_site(GRand *random, const char *store) {
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "site", NULL);
    g_mkdir_with_parents(folder, 0700);
    for (int page = 0; page < PAGES; page++) {
        g_autoptr(GString) html = g_string_new(NULL);
        g_string_append_printf(html, "<html lang='%s'>", PICK("", "en", "pl", "de", "zh"));
        g_string_append_printf(html, "<title>%s</title>", page % 5 ? any_word(random) : "");
        g_string_append_printf(html, "<meta name=keywords content='%s'>", any_word(random));
        if (page % 3) /* Pages of all languages share a few menus. */
            g_string_append_printf(
                html, "<nav><p>%s<p>%0130d<p>lorem</nav>",
                PICK("Irons e-mail", "żeliwem<p>Häuser dying", "casting melt scrap"), 0);
        for (int count = page % 10 ? g_rand_int_range(random, 0, 150) : 0; count > 0; count--)
            add_segment(html, random);
        g_autofree char *path =
            g_strdup_printf(page ? "%s/p%d.html" : "%s/index.html", folder, page);
        g_assert_true(g_file_set_contents_full(path, html->str, -1, 0, 0600, NULL));
    }
    return store_of_folder(folder, store);
}

/* Each "W" stands for a word, and each "Q" for a query. */
static void add_query(GString *query, GRand *random, int depth) {
    const char *form = depth > 0 ? PICK("Q Q", "(Q OR Q)", "Q NOT (Q)", "NOT (Q)", "Q")
                                 : PICK("W", "W", "W", "W", "=W", "\"W W\"", "W NEAR/3 (W OR W)",
                                        "cas*", "żel*", "/rr?o./", "title:W", "title:(NOT W)",
                                        "meta:(W OR W)", "url:W", "anchor:W", "#email");
    for (; *form; form++) {
        if (*form == 'Q')
            add_query(query, random, g_rand_int_range(random, 0, depth));
        else if (*form == 'W')
            g_string_append(query, any_word(random));
        else
            g_string_append_c(query, *form);
    }
}

static char *describe_answers(SgSite *site, const char *text, const SgSiteSearchOptions *search,
                              size_t *count) {
    g_autoptr(SgPatterns) query = sg_patterns_of_query(text, NULL, NULL);
    g_autoptr(GArray) answers = sg_search_site(site, query, search, NULL);
    GString *out = g_string_new(text);
    for (size_t i = 0; i < answers->len; i++) {
        const SgMatchingPage *answer = &g_array_index(answers, SgMatchingPage, i);
        g_string_append_printf(out, "\n%u %a %s", answer->page, answer->relevance,
                               answer->evidence ? answer->evidence : "");
        for (size_t hit = 0; hit < answer->hit_count; hit++)
            g_string_append_printf(out, " @%u", answer->hits[hit].start);
    }
    *count = answers->len;
    return g_string_free(out, FALSE);
}

static void test_index_changes_no_result(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autofree char *store = g_build_filename(g_get_user_cache_dir(), "site.h5", NULL);
    g_autoptr(SgSite) site = random_site(random, store);
    g_autoptr(SgLanguages) languages = sg_languages_new(NULL);
    g_autoptr(SgIndex) index = sg_index_open(site, store, languages, 3, NULL);
    g_assert_nonnull(index);
    int selective = 0;
    for (int i = 0; i < QUERIES; i++) {
        g_autoptr(GString) query = g_string_new(NULL);
        add_query(query, random, i % 4);
        SgNeed need = (SgNeed)g_rand_int_range(random, 0, SG_NEED_RELEVANCE + 1);
        SgSiteSearchOptions search = {languages, .need = need, .threads = 1};
        size_t count;
        g_autofree char *expected = describe_answers(site, query->str, &search, &count);
        search.index = index;
        search.threads = 2;
        g_autofree char *found = describe_answers(site, query->str, &search, &count);
        g_assert_cmpstr(found, ==, expected);
        selective += count > 0 && count < PAGES;
    }
    g_assert_false(sg_index_discard_if_damaged(index));
    g_assert_cmpint(selective, >, QUERIES / 2);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    /* Isolation would hide the system's dictionaries too. */
    g_setenv("DICPATH", "/usr/share/hunspell", FALSE);
    g_test_add_func("/search/index-changes-no-result", test_index_changes_no_result);
    return g_test_run();
}
