#include "graph/data/numbers.h"

#include <glib.h>

static void test_spellings(void) {
    static const struct {
        const char *text;
        double value;
        SgDecimalMark mark;
    } cases[] = {
        {"650", 650, SG_MARK_UNKNOWN},
        {"1,234", 1234, SG_MARK_UNKNOWN},
        {"1.234", 1234, SG_MARK_UNKNOWN},
        {"1 234", 1234, SG_MARK_UNKNOWN},
        {"1\u202F234\u00A0567", 1234567, SG_MARK_UNKNOWN},
        {"1’234", 1234, SG_MARK_UNKNOWN},
        {"1,234.5", 1234.5, SG_MARK_POINT},
        {"１，２３４．５", 1234.5, SG_MARK_POINT},
        {"1.234,5", 1234.5, SG_MARK_COMMA},
        {"1 234,567", 1234.567, SG_MARK_COMMA},
        {"1.234.567", 1234567, SG_MARK_COMMA},
        {"1,23,456", 123456, SG_MARK_POINT},
        {"0,123", 0.123, SG_MARK_COMMA},
        {"1234.567", 1234.567, SG_MARK_POINT},
        {".5", 0.5, SG_MARK_POINT},
        {"5.2%", 0.052, SG_MARK_POINT},
        {"5,2\u00A0%", 0.052, SG_MARK_COMMA},
        {"%6,8", 0.068, SG_MARK_COMMA},
        {"< 1%", 0.01, SG_MARK_UNKNOWN},
        {"-$1,200.50", -1200.5, SG_MARK_POINT},
        {"−3,5 €", -3.5, SG_MARK_COMMA},
        {"1.2K", 1200, SG_MARK_POINT},
        {"1,5E+06", 1.5e6, SG_MARK_UNKNOWN},
        {"00:01:30", 90, SG_MARK_UNKNOWN},
        {"١٢٣", 123, SG_MARK_UNKNOWN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SgNumber number;
        g_test_message("%s", cases[i].text);
        g_assert_true(sg_read_number(cases[i].text, SG_MARK_UNKNOWN, &number));
        g_assert_cmpfloat(number.value, ==, cases[i].value);
        g_assert_cmpint(number.mark, ==, cases[i].mark);
    }
}

static void test_usual_mark_decides_only_what_is_ambiguous(void) {
    SgNumber number;
    g_assert_true(sg_read_number("1.234", SG_MARK_POINT, &number));
    g_assert_cmpfloat(number.value, ==, 1.234);
    g_assert_true(sg_read_number("1.234", SG_MARK_COMMA, &number));
    g_assert_cmpfloat(number.value, ==, 1234);
    g_assert_true(sg_read_number("1.5", SG_MARK_COMMA, &number));
    g_assert_cmpfloat(number.value, ==, 1.5);
}

static void test_other_text(void) {
    static const char *const cases[] = {"",    "-",     "%",          "12 apples", "2027-01-03",
                                        "1e",  "1e999", "03.01.2027", "192.0.2.7", "1,2,3",
                                        "nan", "12:",   "1 2"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SgNumber number;
        g_test_message("%s", cases[i]);
        g_assert_false(sg_read_number(cases[i], SG_MARK_UNKNOWN, &number));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/numbers/spellings", test_spellings);
    g_test_add_func("/numbers/usual-mark", test_usual_mark_decides_only_what_is_ambiguous);
    g_test_add_func("/numbers/other-text", test_other_text);
    return g_test_run();
}
