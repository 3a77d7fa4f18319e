#include "viz/wording.h"

#include <math.h>

#define assert_words(words, expected)                                                              \
    do {                                                                                           \
        SgShortText got = (words);                                                                 \
        g_assert_cmpstr(got.text, ==, expected);                                                   \
    } while (0)

static void test_numbers(void) {
    assert_words(sg_whole(999), "999");
    assert_words(sg_whole(1234567), "1,234,567");
    assert_words(sg_whole(-123456), "-123,456");
    assert_words(sg_whole(1e300), "1e+300");
    assert_words(sg_decimal(25.228887), "25.2");
    assert_words(sg_decimal(0.00248928), "0.00249");
    assert_words(sg_decimal(1234.5678), "1,235");
    assert_words(sg_decimal(3e-12), "3.00e-12");
    assert_words(sg_compact(999), "999");
    assert_words(sg_compact(999999), "1M");
    assert_words(sg_compact(3400), "3.4k");
    assert_words(sg_counted(1, "page"), "1 page");
    assert_words(sg_counted(2000, "page"), "2,000 pages");
}

static void test_undefined_numbers(void) {
    assert_words(sg_whole(NAN), "n/a");
    assert_words(sg_decimal(INFINITY), "n/a");
    assert_words(sg_percent(NAN), "n/a");
}

static void test_only_all_is_a_hundred_percent(void) {
    assert_words(sg_percent(1), "100%");
    assert_words(sg_percent(0.99999), "over 99.9%");
    assert_words(sg_percent(0.996), "99.6%");
    assert_words(sg_percent(0.056), "5.6%");
    assert_words(sg_percent(1e-9), "under 0.001%");
    assert_words(sg_percent(0), "0%");
}

static void test_dates(void) {
    assert_words(sg_date("2031-12-09T23:59:59Z"), "9 December 2031");
    assert_words(sg_date("yesterday"), "");
    assert_words(sg_date(NULL), "");
}

static void test_printable(void) {
    g_autofree char *line = sg_printable(" A&B<\x0B\n\xEF\xBF\xBF\xE2\x80\xA8ż\xFF\t");
    g_assert_cmpstr(line, ==, "A&B< ż\xEF\xBF\xBD");
}

static void test_short_urls(void) {
    static const char *const cases[][2] = {
        {"http://a.test/%C3%B6l?x", "/öl?x"},
        {"http://a.test/%FF%00", "/%FF%00"},
        {"http://a.test.example/b", "http://a.test.example/b"},
        {"http://a", "http://a"},
        {"a label", "a label"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *url =
            sg_short_url(&(SgSiteInfo){.start_url = "http://a.test/start"}, cases[i][0]);
        g_assert_cmpstr(url, ==, cases[i][1]);
    }
}

static void test_reasons_name_no_option_or_command(void) {
    static const char *const cases[][2] = {
        {"--max-pages 10 left 3 URLs unvisited; --max-depth 1 left 1 URL unvisited",
         "the limit of 10 pages left 3 URLs unvisited; the limit of 1 click left 1 URL unvisited"},
        {"the trap guard cut off 9 URLs at /a--b/# (--no-trap-guard lifts it); /c--d failed",
         "the trap guard cut off 9 URLs at /a--b/#; /c--d failed"},
        {"it is shard 1/2 of a job, which 'sitegraph merge' joins", "it is shard 1/2 of a job"},
        {"no browser was found; install chromium-headless-shell, or name one with --browser",
         "no browser was found"},
        {"/a could not be rendered (its scripts did not finish within 5 s (--timeout))",
         "/a could not be rendered (its scripts did not finish within 5 s)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *plain = sg_without_options(cases[i][0]);
        g_assert_cmpstr(plain, ==, cases[i][1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/wording/numbers", test_numbers);
    g_test_add_func("/wording/undefined-numbers", test_undefined_numbers);
    g_test_add_func("/wording/only-all-is-a-hundred-percent", test_only_all_is_a_hundred_percent);
    g_test_add_func("/wording/dates", test_dates);
    g_test_add_func("/wording/printable", test_printable);
    g_test_add_func("/wording/short-urls", test_short_urls);
    g_test_add_func("/wording/reasons-name-no-option-or-command",
                    test_reasons_name_no_option_or_command);
    return g_test_run();
}
