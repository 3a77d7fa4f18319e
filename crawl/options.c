#include "crawl/options.h"

#include "crawl/url_secrets.h"

const char *const sg_order_names[] = {"dfs", "bfs", "best", NULL};
const char *const sg_keep_names[] = {"all", "relevant", NULL};

const SgCrawlOptions sg_crawl_defaults = {
    .max_pages = SG_UNLIMITED,
    .max_depth = SG_UNLIMITED,
    .concurrency = 16,
    .rate = -1,
    .timeout = 30,
    .discovery = {.result_pages = 5, .max_host_pages = 100},
    .worker = {.patience = 300},
    .max_body_size = 64 << 20,
};

static bool matches(const char *pattern, const char *text) {
    return text && g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool sg_crawl_has_credentials(const SgCrawlOptions *options) {
    const SgSecrets *secrets = &options->secrets;
    for (char **header = secrets->headers; header && *header; header++)
        if (!matches("^(Accept[\\w-]*|User-Agent|From|Referer):", *header))
            return true;
    g_auto(GStrv) tokens = sg_find_url_secrets(options->sources);
    return tokens || secrets->user || secrets->bearer || secrets->cookies ||
           (options->sources && matches("^(https?://)?[^/?#]+@", options->sources[0]));
}

static void describe_list(GString *text, const char *name, char **values) {
    for (; values && *values; values++)
        g_string_append_printf(text, "--%s %s\n", name, *values);
}

static void describe_flag(GString *text, const char *name, bool is_set) {
    if (is_set)
        g_string_append_printf(text, "--%s\n", name);
}

static void describe_limit(GString *text, const char *name, uint32_t limit) {
    if (limit != SG_UNLIMITED)
        g_string_append_printf(text, "--%s %u\n", name, limit);
}

char *sg_crawl_options_describe_scope(const SgCrawlOptions *options) {
    GString *text = g_string_new(NULL);
    describe_list(text, "include", options->include);
    describe_list(text, "exclude", options->exclude);
    describe_list(text, "drop-param", options->url_rules.drop_parameters);
    describe_flag(text, "drop-query", options->url_rules.drop_query);
    describe_flag(text, "subdomains", options->subdomains);
    describe_flag(text, "stay-in-folder", options->stay_in_folder);
    describe_flag(text, "ignore-robots", options->ignore_robots);
    if (options->discovery.is_on) /* What is asked of forms and engines decides what is crawled. */
        g_string_append_printf(text, "discover %s\n", options->focus.query);
    return g_string_free(text, FALSE);
}

char *sg_crawl_options_describe_limits(const SgCrawlOptions *options) {
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "--order %s\n", sg_order_names[options->order]);
    describe_list(text, "query", (char *[]){options->focus.query, NULL});
    describe_list(text, "synonyms", options->focus.synonyms);
    describe_list(text, "place", options->focus.places);
    describe_flag(text, "keep relevant", options->focus.keep == SG_KEEP_RELEVANT);
    describe_flag(text, "post-forms", options->discovery.post_forms);
    describe_limit(text, "max-pages", options->max_pages);
    describe_limit(text, "max-depth", options->max_depth);
    describe_flag(text, "raw", options->raw);
    describe_flag(text, "no-trap-guard", options->no_trap_guard);
    describe_flag(text, "follow-actions", options->follow_actions);
    describe_flag(text, "no-sitemaps", options->no_sitemaps);
    describe_flag(text, "check-external", options->check_external);
    return g_string_free(text, FALSE);
}
