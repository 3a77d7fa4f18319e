#include "crawl/options.h"

#include "crawl/url_secrets.h"

const char *const sg_order_names[] = {"dfs", "bfs", "best", NULL};
const char *const sg_keep_names[] = {"all", "relevant", NULL};
const char *const sg_render_mode_names[] = {"auto", "always", "never", NULL};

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

const char *sg_crawl_user_agent(const SgCrawlOptions *options) {
    return options->user_agent ? options->user_agent
                               : SG_AGENT_NAME "/" SG_VERSION " (site structure analysis)";
}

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

void sg_crawl_options_add_scope(const SgCrawlOptions *options, SgSettings *settings) {
    sg_settings_add_all(settings, SG_SETTING_INCLUDE, options->include);
    sg_settings_add_all(settings, SG_SETTING_EXCLUDE, options->exclude);
    sg_settings_add_all(settings, SG_SETTING_DROP_PARAM, options->url_rules.drop_parameters);
    sg_settings_add_flag(settings, SG_SETTING_DROP_QUERY, options->url_rules.drop_query);
    sg_settings_add_flag(settings, SG_SETTING_SUBDOMAINS, options->subdomains);
    sg_settings_add_flag(settings, SG_SETTING_STAY_IN_FOLDER, options->stay_in_folder);
    sg_settings_add_flag(settings, SG_SETTING_IGNORE_ROBOTS, options->ignore_robots);
    if (options->discovery.is_on) /* What is asked of forms and engines decides what is crawled. */
        sg_settings_add(settings, SG_SETTING_DISCOVER, options->focus.query);
}

void sg_settings_add_limit(SgSettings *settings, SgSetting setting, uint32_t limit) {
    g_autofree char *number = limit == SG_UNLIMITED ? NULL : g_strdup_printf("%u", limit);
    sg_settings_add(settings, setting, number);
}

void sg_crawl_options_add_limits(const SgCrawlOptions *options, SgSettings *settings) {
    sg_settings_add(settings, SG_SETTING_ORDER, sg_order_names[options->order]);
    sg_settings_add(settings, SG_SETTING_QUERY, options->focus.query);
    sg_settings_add_all(settings, SG_SETTING_SYNONYMS, options->focus.synonyms);
    sg_settings_add_all(settings, SG_SETTING_PLACE, options->focus.places);
    if (options->focus.keep != SG_KEEP_ALL)
        sg_settings_add(settings, SG_SETTING_KEEP, sg_keep_names[options->focus.keep]);
    sg_settings_add_flag(settings, SG_SETTING_POST_FORMS, options->discovery.post_forms);
    sg_settings_add_limit(settings, SG_SETTING_MAX_PAGES, options->max_pages);
    sg_settings_add_limit(settings, SG_SETTING_MAX_DEPTH, options->max_depth);
    sg_settings_add_flag(settings, SG_SETTING_RAW, options->raw);
    sg_settings_add_flag(settings, SG_SETTING_NO_TRAP_GUARD, options->no_trap_guard);
    sg_settings_add_flag(settings, SG_SETTING_FOLLOW_ACTIONS, options->follow_actions);
    sg_settings_add_flag(settings, SG_SETTING_NO_SITEMAPS, options->no_sitemaps);
    sg_settings_add_flag(settings, SG_SETTING_NO_RESOURCES, options->no_resources);
    sg_settings_add_flag(settings, SG_SETTING_CHECK_EXTERNAL, options->check_external);
    sg_settings_add_flag(settings, SG_SETTING_DOCUMENTS, sg_crawl_reads_documents(options));
    if (options->rendering.mode != SG_RENDER_AUTO)
        sg_settings_add(settings, SG_SETTING_RENDER, sg_render_mode_names[options->rendering.mode]);
    sg_settings_add_flag(settings, SG_SETTING_NO_THIRD_PARTY, options->rendering.no_third_party);
}
