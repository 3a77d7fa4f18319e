#include "export/text.h"

#include <locale.h>

static void assert_scalar(SgType type, SgCell cell, const char *expected) {
    g_autoptr(GString) out = g_string_new(NULL);
    sg_append_scalar(out, type, cell);
    g_assert_cmpstr(out->str, ==, expected);
}

static void test_scalars(void) {
    assert_scalar(SG_INTEGER, (SgCell){.integer = 0}, "0");
    assert_scalar(SG_INTEGER, (SgCell){.integer = -10}, "-10");
    assert_scalar(SG_INTEGER, (SgCell){.integer = INT64_MAX}, "9223372036854775807");
    assert_scalar(SG_INTEGER, (SgCell){.integer = -INT64_MAX}, "-9223372036854775807");
    assert_scalar(SG_BOOLEAN, (SgCell){.integer = 1}, "true");
    assert_scalar(SG_REAL, (SgCell){.real = 0.1}, "0.1");
    assert_scalar(SG_REAL, (SgCell){.real = 1.0 / 3}, "0.3333333333333333");
    assert_scalar(SG_REAL, (SgCell){.real = 0.1 + 0.2}, "0.30000000000000004");
}

static void test_reals_read_back(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) out = g_string_new(NULL);
    for (int round = 0; round < 5000; round++) {
        double value = ldexp(g_rand_double(random) - 0.5, g_rand_int_range(random, -1000, 1000));
        sg_append_scalar(g_string_truncate(out, 0), SG_REAL, (SgCell){.real = value});
        g_assert_cmpfloat(g_ascii_strtod(out->str, NULL), ==, value);
    }
}

static void run(const char *const *words) {
    int status = -1;
    g_assert_true(g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                               NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
}

/* Few machines have the locale installed, so it is compiled here. */
static void use_german_numbers(void) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *locale = g_build_filename(folder, "de_DE", NULL);
    run((const char *[]){"localedef", "-i", "de_DE", "-f", "ISO-8859-15", locale, NULL});
    g_setenv("LOCPATH", folder, TRUE);
    g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE"));
    run((const char *[]){"rm", "-r", folder, NULL});
}

static void test_no_decimal_comma(void) {
    use_german_numbers();
    assert_scalar(SG_REAL, (SgCell){.real = 1234.5}, "1234.5");
    setlocale(LC_NUMERIC, "C");
}

static void test_printable(void) {
    g_autoptr(GString) out = g_string_new(NULL);
    sg_append_printable(out, "ż\033[2J\a\x7F\xC2\x9B|\t\r\n|\u202E\u202C\xEF\xBF\xBF日");
    g_assert_cmpstr(out->str, ==, "ż\uFFFD[2J\uFFFD\uFFFD\uFFFD|   |\uFFFD\uFFFD\uFFFD日");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text/scalars", test_scalars);
    g_test_add_func("/text/reals-read-back", test_reals_read_back);
    g_test_add_func("/text/no-decimal-comma", test_no_decimal_comma);
    g_test_add_func("/text/printable", test_printable);
    return g_test_run();
}
