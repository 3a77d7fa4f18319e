#include "app/monitor/config_edit.h"

#include <stdio.h>
#include <string.h>

static void remove_and_free(void *path) {
    g_assert_cmpint(remove(path), ==, 0);
    g_free(path);
}

static char *config_with(const char *text) {
    char *folder = g_dir_make_tmp(NULL, NULL);
    char *path = g_build_filename(folder, "watch.ini", NULL);
    g_test_queue_destroy(remove_and_free, folder);
    g_test_queue_destroy(remove_and_free, g_strdup(path));
    g_assert_true(!text || g_file_set_contents(path, text, -1, NULL));
    return path;
}

static void assert_holds(const char *path, const char *expected) {
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, expected);
}

static void test_comments_stay(void) {
    g_autofree char *path = config_with("# Mine\r\n[site a] # first\r\nurl = a.test  # home\r\n"
                                        "every = 1h # why\r\nmax_depth = 2\r\n\r\n"
                                        "# About b\r\n[site b]\r\nurl = b.test\r\n");
    const SgWatchSetting settings[] = {
        {"url", "c.test"}, {"every", NULL}, {"max-depth", ""}, {"ignore", "Item # 1\r\n\r\nAd"}};
    g_assert_true(sg_watch_config_set_site(path, "a", settings, G_N_ELEMENTS(settings), NULL));
    g_assert_true(sg_watch_config_set_site(path, "żuk", settings, 1, NULL));
    g_assert_true(sg_watch_config_remove_site(path, "b", NULL));
    assert_holds(path, "# Mine\r\n[site a] # first\r\nurl = c.test  # home\r\n"
                       "ignore = \"Item # 1\"\r\nignore = Ad\r\n# why\r\n\r\n# About b\r\n\r\n"
                       "[site żuk]\r\nurl = c.test\r\n");
    g_autoptr(SgWatchConfig) config = sg_watch_config_read(path, NULL);
    g_autofree char *ignored = sg_watch_config_get(config, "a", "ignore");
    g_assert_cmpstr(ignored, ==, "Item # 1\nAd");
    g_assert_cmpstr(sg_watch_config_site(config, "żuk")->url, ==, "https://c.test/");
}

static void test_a_mistake_changes_nothing(void) {
    static const struct {
        const char *site;
        SgWatchSetting setting;
        const char *cause;
    } mistakes[] = {
        {"a", {"every", "soon"}, "watch.ini:3: every: 'soon'"},
        {"a", {"every", "1h\non-page = x"}, "sets every too"},
        {"a", {"url", NULL}, "needs a line"},
        {"A", {"url", "a.test"}, "line 1 has [site a] too"},
        {"../b", {"url", "a.test"}, "a name is"},
        {"b]\n[site c", {"url", "a.test"}, "a name is"},
        {"", {"url", "a.test"}, "a name is"},
    };
    g_autofree char *path = config_with(NULL);
    g_assert_true(sg_watch_config_set_site(path, "a", &(SgWatchSetting){"url", "a.test"}, 1, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(
            sg_watch_config_set_site(path, mistakes[i].site, &mistakes[i].setting, 1, &error));
        g_assert_nonnull(strstr(error->message, mistakes[i].cause));
        assert_holds(path, "[site a]\nurl = a.test\n");
    }
    g_assert_false(sg_watch_config_remove_site(path, "b", NULL));
}

static void test_schedule(void) {
    enum { JANUARY_2 = 24 * 3600, JANUARY_4 = 3 * JANUARY_2, EVERY = 5400 };
    g_autofree char *path = config_with("[site a]\nurl = a.test\nfrom = 1970-01-02\n"
                                        "until = 1970-01-03\n[monitor]\nevery = 1 hour 30 min\n");
    g_autoptr(SgWatchConfig) config = sg_watch_config_read(path, NULL);
    const SgWatchedSite *site = config->sites->pdata[0];
    g_assert_cmpint(sg_watch_next_start(site, 0, 5), ==, JANUARY_2);
    g_assert_cmpint(sg_watch_next_start(site, JANUARY_2, JANUARY_2), ==, JANUARY_2 + EVERY);
    g_assert_cmpint(sg_watch_next_start(site, JANUARY_4, JANUARY_2 + 9), ==, JANUARY_2 + 9);
    g_assert_cmpint(sg_watch_next_start(site, 0, JANUARY_4 - 1), ==, JANUARY_4 - 1);
    g_assert_cmpint(sg_watch_next_start(site, JANUARY_2, JANUARY_4), ==, INT64_MAX);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/config/comments-stay", test_comments_stay);
    g_test_add_func("/config/a-mistake-changes-nothing", test_a_mistake_changes_nothing);
    g_test_add_func("/config/schedule", test_schedule);
    return g_test_run();
}
