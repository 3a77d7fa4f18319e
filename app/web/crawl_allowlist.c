#include "app/web/crawl_allowlist.h"

#include "app/web/request.h"
#include "graph/url_filter.h"

bool sg_web_allows_option(const char *name) {
    static const char *const allowed[] = {
        "order",       "max-pages",      "max-depth",      "include",
        "exclude",     "subdomains",     "drop-param",     "drop-query",
        "no-sitemaps", "check-external", "no-trap-guard",  "stay-in-folder",
        "raw",         "render",         "no-third-party", "ignore-robots",
        "concurrency", "rate",           "timeout",        "max-size",
        NULL};
    return g_strv_contains(allowed, name);
}

bool sg_web_check_url_patterns(const char *field, const char *text, GError **error) {
    if (!g_str_equal(field, "include") && !g_str_equal(field, "exclude"))
        return true;
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(GRegex) regex = sg_url_pattern_new(g_strstrip(*line), "this", error);
        if (!regex)
            return sg_web_blame_field(error, field);
    }
    return true;
}

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

char *sg_web_address(const char *typed, GError **error) {
    g_autofree char *address = g_strstrip(g_strdup(typed));
    bool has_scheme = matches("^https?://", address);
    bool has_host =
        matches("^(https?://)?(\\w[\\w.-]*|\\[[\\da-f:.]+])(:\\d+)?([/?#]\\S*)?$", address);
    if (!has_host || matches("/\\.\\.(/|$)", address)) {
        sg_web_fail_field(error, "url",
                          matches("^[^?#]*@", address)
                              ? "a site with a password can be crawled only from the command line"
                              : "give a web address, such as https://example.org/");
        return NULL;
    }
    /* The crawler would read a local folder of that name, such as wget makes, in place of the host.
     */
    if (!has_scheme && g_file_test(address, G_FILE_TEST_EXISTS))
        return g_strconcat("https://", address, NULL);
    return g_steal_pointer(&address);
}
