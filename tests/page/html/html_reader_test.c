#include "page/html/html_reader.h"

static bool may_contain(const char *bytes, size_t length) {
    g_autofree char *exact = g_memdup2(bytes, MAX(length, 1)); /* So that ASan sees an overrun. */
    return sg_html_may_contain(&(SgHtmlSource){exact, length, ""},
                               (const char *[]){"url(", "src(x", NULL}, 3);
}

#define MAY_CONTAIN(literal) may_contain(literal, sizeof(literal) - 1)

static void test_may_contain(void) {
    g_assert_true(MAY_CONTAIN("url("));
    g_assert_true(MAY_CONTAIN("f(x) Url(a.png)"));
    g_assert_true(MAY_CONTAIN("src(y SRC(X"));
    g_assert_true(MAY_CONTAIN("\xFF\xFEu\0r\0l\0(\0"));
    g_assert_false(MAY_CONTAIN(""));
    g_assert_false(MAY_CONTAIN("(("));
    g_assert_false(MAY_CONTAIN("rl( url ( src("));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/html-reader/may-contain", test_may_contain);
    return g_test_run();
}
