#include "search/dates/dates.h"

static void expect(const char *language, const char *url, const char *text, const char *expected) {
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(SgFoundDate));
    sg_dates_find(text, strlen(text), sg_date_order_of_page(language, url), found);
    g_autoptr(GString) actual = g_string_new(NULL);
    for (guint i = 0; i < found->len; i++)
        g_string_append_printf(actual, "%s%s", i ? " " : "",
                               sg_date_iso(g_array_index(found, SgFoundDate, i).date).text);
    if (strcmp(actual->str, expected) != 0) {
        g_test_message("%s (%s) gave '%s', not '%s'", text, language, actual->str, expected);
        g_test_fail();
    }
}

static void test_forms(void) {
    static const char *const forms[] = {
        "2031-03-04",
        "2031-03-04T12:00:00Z",
        "2031/3/4",
        "2031.03.04",
        "4 March 2031",
        "Tuesday, 4th March, 2031.",
        "the 4th of March 2031",
        "this 4th day of March, 2031",
        "March 4, 2031",
        "Mar. 4th 2031",
        "March the 4th, 2031",
        "04-MAR-31",
        "4 Mar 2031 12:00",
        "2-4 March 2031",
        "4. März 2031",
        "4.MÄRZ 2031",
        "04.03.2031",
        "4. 3. 2031",
        "04.03.31",
        "le 4 mars 2031",
        "4 marca 2031 r.",
        "dn.04.03.2031r.",
        "4-go marca 2031",
        "4 III 2031",
        "4.III.2031",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        expect("en-US", "", forms[i], "2031-03-04");
    expect("fr", "", "1er août 2031, 29 févr. 2032", "2031-08-01 2032-02-29");
    expect("pl", "", "01.10.2031-15 października 2031", "2031-10-01 2031-10-15");
}

static void test_other_numbers(void) {
    static const char *const texts[] = {
        "29 February 2031",
        "31.04.2031",
        "10.11.12.13",
        "version 3.11.2",
        "2031.3.4",
        "ZP/12/03/2031",
        "ZP.271.12.03.2031",
        "v10.11.12",
        "March 2031",
        "4 March",
        "4 apples 2031",
        "4 March 20311",
        "0114 496 2031",
        "12-03-2031-7",
        "4\nMarch 2031",
        "1/2",
        "4.",
        "",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        expect("en", "", texts[i], "");
}

static void test_order(void) {
    expect("en-US", "https://example.org/", "03/04/2031", "2031-03-04");
    expect("en-GB", "https://example.org/", "03/04/2031", "2031-04-03");
    expect("fr", "https://example.org/", "03/04/2031", "2031-04-03");
    expect("en-US", "https://example.gov.uk/", "03/04/2031", "2031-04-03");
    expect("en", "http://127.0.0.10/", "03/04/31", "2031-03-04");
    expect("en", "", "1 May 2030, 03/04/2031", "2030-05-01 2031-04-03");
    expect("en-US", "", "1 May 2030, 03/04/2031", "2030-05-01 2031-03-04");
    expect("en-US", "", "03/04/2031, 25/04/2031", "2031-04-03 2031-04-25");
}

/* Each date lies within the text and after the one before it, whatever the text. */
static void test_random_texts(void) {
    static const char *const pieces[] = {"4", "03", "2031",  ".", "/", "-",
                                         " ", ", ", "March", "ż", "th"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(SgFoundDate));
    guint total = 0;
    for (int round = 0; round < 5000; round++) {
        g_autoptr(GString) built = g_string_new(NULL);
        for (int i = 0; i < 40; i++)
            g_string_append(built, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *text = g_strdup(built->str);
        sg_dates_find(text, built->len, SG_DAY_FIRST, found);
        uint32_t end = 0;
        for (guint i = 0; i < found->len; i++, total++) {
            SgRange range = g_array_index(found, SgFoundDate, i).range;
            g_assert_cmpuint(range.start, >=, end);
            g_assert_cmpuint(end = range.end, <=, built->len);
        }
    }
    g_assert_cmpuint(total, >, 50);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dates/forms", test_forms);
    g_test_add_func("/dates/other-numbers", test_other_numbers);
    g_test_add_func("/dates/order", test_order);
    g_test_add_func("/dates/random-texts", test_random_texts);
    return g_test_run();
}
