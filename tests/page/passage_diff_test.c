#include "page/passage_diff.h"

#include <stdint.h>

/* Each letter stands for a passage. */
static GArray *passages_of(const char *letters) {
    GArray *hashes = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (; *letters; letters++)
        g_array_append_vals(hashes, &(int64_t){*letters}, 1);
    return hashes;
}

static void assert_extra(const char *these_letters, const char *those_letters,
                         const char *expected) {
    g_autoptr(GArray) these = passages_of(these_letters);
    g_autoptr(GArray) those = passages_of(those_letters);
    g_autoptr(GArray) places = sg_extra_passages(these, those);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < places->len; i++)
        g_string_append_printf(found, "%u", g_array_index(places, guint, i));
    g_assert_cmpstr(found->str, ==, expected);
}

static void test_extra_passages(void) {
    assert_extra("abc", "cab", "");
    assert_extra("", "ab", "");
    assert_extra("ab", "", "01");
    assert_extra("abc", "bd", "02");
    assert_extra("abaa", "ab", "23");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/passage-diff/extra-passages", test_extra_passages);
    return g_test_run();
}
