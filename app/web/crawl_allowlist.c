#include "app/web/crawl_allowlist.h"

#include "app/web/request.h"
#include "graph/url_filter.h"

/* With the labels that the page's forms give them. */
static const char *const allowed[][2] = {
    {"order", "Order"},
    {"max-pages", "Maximum pages"},
    {"max-depth", "Maximum depth"},
    {"include", "Include addresses"},
    {"exclude", "Exclude addresses"},
    {"subdomains", "Include subdomains"},
    {"drop-param", "Ignore these parameters"},
    {"drop-query", "Ignore all parameters"},
    {"no-sitemaps", "Skip sitemaps"},
    {"no-resources", "Skip images, styles and scripts"},
    {"documents", "Read PDF and Office documents"},
    {"check-external", "Check links to other sites"},
    {"no-trap-guard", "Follow crawler traps"},
    {"stay-in-folder", "Stay in the start page's folder"},
    {"raw", "Count copies and tools as pages"},
    {"render", "Run JavaScript"},
    {"no-third-party", "Block scripts from other sites"},
    {"ignore-robots", "Disregard robots.txt"},
    {"concurrency", "Concurrent requests"},
    {"rate", "Requests per second"},
    {"timeout", "Timeout in seconds"},
    {"max-size", "Maximum page size in MiB"},
    {"query", "Words"},
    {"place", "Place"},
    {"engine", "Search engine"},
    {"post-forms", "Also send search forms that use POST"},
    {"max-hosts", "Maximum sites"},
    {"max-host-pages", "Maximum pages per site"},
};

const char *sg_web_option_label(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(allowed); i++)
        if (g_str_equal(allowed[i][0], name))
            return allowed[i][1];
    return NULL;
}

bool sg_web_allows_option(const char *name) {
    return sg_web_option_label(name);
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
