#include "export/sitemap.h"

/* Escaping makes each of these URLs five times as long. */
static void test_size_limit_counts_escapes(void) {
    enum { COUNT = 6000, LENGTH = 2000, MAX_BYTES = 50 << 20 };
    g_autofree char *url = g_strnfill(LENGTH, '&');
    g_autofree const char **urls = g_new(const char *, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        urls[i] = url;
    size_t capacity = sg_sitemap_capacity(urls, COUNT);
    FILE *file = tmpfile();
    sg_sitemap_write(urls, capacity, file);
    g_assert_cmpint(ftell(file), <=, MAX_BYTES);
    g_assert_cmpint(ftell(file), >, MAX_BYTES - 6 * LENGTH);
    g_assert_cmpint(fclose(file), ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sitemap/size-limit", test_size_limit_counts_escapes);
    return g_test_run();
}
