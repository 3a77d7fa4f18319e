#include "crawl/folder/toml.h"

static void test_values(void) {
    static const char *const cases[][2] = {
        {"", "{}"},
        {"# Only this\r\n\r\n a = 1 # One\r\nb=-2\nc = true\nd = false",
         "{\"a\": 1, \"b\": -2, \"c\": true, \"d\": false}"},
        {"a = 1.5\nb = 2031-03-04 10:00:00Z", "{\"a\": null, \"b\": null}"},
        {"a = \"#\\\"\\t\\u00e9\"\nb = 'C:\\x'\nc = ''",
         "{\"a\": \"#\\\"\\té\", \"b\": \"C:\\\\x\", \"c\": \"\"}"},
        {"a = \"\"\"\n[[b]]\nx \\\n   y\"\"\"\"\nc = '''it's'''",
         "{\"a\": \"[[b]]\\nx y\\\"\", \"c\": \"it's\"}"},
        {"a = [\n 1, # ]\n [\"]\"], {b.c = 2}, {},\n]",
         "{\"a\": [1, [\"]\"], {\"b\": {\"c\": 2}}, {}]}"},
        {"[a . \"b.c\"]\nd = 1\n[a]\ne = 2", "{\"a\": {\"b.c\": {\"d\": 1}, \"e\": 2}}"},
        {"[[a]]\nb = 1\n[[a]]\n[a.c]\nd = 2", "{\"a\": [{\"b\": 1}, {\"c\": {\"d\": 2}}]}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_auto_t *parsed = sg_toml_parse(cases[i][0], NULL);
        json_auto_t *expected = json_loads(cases[i][1], 0, NULL);
        if (!json_equal(parsed, expected))
            g_test_fail_printf("%s", cases[i][0]);
    }
}

static void test_faults(void) {
    g_autofree char *nested = g_strnfill(100000, '[');
    g_autofree char *too_deep = g_strconcat("b = ", nested, NULL);
    const char *const lines[] = {"b",      "b =",     "b = word",      "b = \"x",  "b = \"x\" y",
                                 "b = [1", "b = {c}", "b = \"\\q\"",   "[b",       "[a]",
                                 "[[a]]",  "a.b = 1", "b = \"\\u12\"", "b = \"\\", too_deep};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *text = g_strconcat("a = 1\n", lines[i], NULL);
        g_autoptr(GError) error = NULL;
        g_assert_null(sg_toml_parse(text, &error));
        g_assert_cmpstr(error->message, ==, "line 2 is not valid TOML");
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/toml/values", test_values);
    g_test_add_func("/toml/faults", test_faults);
    return g_test_run();
}
