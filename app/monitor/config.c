#include "app/monitor/config.h"

#include "api/collect/crawl_options.h"
#include "api/collect/url_list.h"
#include "api/option_bindings.h"
#include "app/monitor/config_keys.h"
#include "base/child.h"
#include "base/error.h"
#include "base/located_error.h"
#include "crawl/discover/search_engine_protocol.h"
#include "crawl/focus/query.h"
#include "crawl/rules/scope.h"
#include "crawl/starts.h"
#include "crawl/url_secrets.h"
#include "graph/text_file.h"

#include <string.h>

#define SITE_HEADING "site "
#define TOPIC_HEADING "topic "

/* Keys, and where their struct lies in an SgWatchedSite. */
static const SgOptionBinding site_groups[] = {
    {&sg_schedule_keys, 0},
    {&sg_site_keys, 0},
    {&sg_patterns_group, offsetof(SgWatchedSite, text)},
    {&sg_language_group, offsetof(SgWatchedSite, text)},
    {&sg_crawl_group, offsetof(SgWatchedSite, crawl)},
    {&sg_access_group, offsetof(SgWatchedSite, crawl)},
    {0},
};

static const SgOptionBinding topic_groups[] = {
    {&sg_schedule_keys, 0},
    {&sg_topic_keys, 0},
    {&sg_language_group, offsetof(SgWatchedSite, text)},
    {&sg_discover_group, offsetof(SgWatchedSite, crawl)},
    {&sg_access_group, offsetof(SgWatchedSite, crawl)},
    {0},
};

/* Under [monitor] these are defaults of sites alone: on a topic they would hide notices. */
static const char *const site_default_keys[] = {"max-pages", "max-depth", "include", "exclude",
                                                "query",     "synonyms",  NULL};

/* Refused under [monitor], where they would give one site's credentials to all sites. */
static const char *const site_only_keys[] = {"url", "user", "bearer", "header", "cookies", NULL};

static const char *const secret_keys[] = {"user",    "bearer", "header",    "proxy",
                                          "webhook", "slack",  "discord",   "teams",
                                          "ntfy",    "smtp",   "smtp-user", NULL};

enum { DAY = 24 * 3600 };

static const SgOptionBinding *groups_of(const SgWatchedSite *site) {
    return sg_is_topic(site) ? topic_groups : site_groups;
}

static SgWatchedSite *site_new(const char *name, bool is_topic) {
    SgWatchedSite *site = g_new(SgWatchedSite, 1);
    *site = (SgWatchedSite){.name = g_strdup(name),
                            .every = is_topic ? DAY : 30 * 60,
                            .remind = 3 * DAY,
                            .until = INT64_MAX,
                            .crawl = sg_crawl_defaults};
    site->crawl.discovery.is_on = is_topic;
    site->crawl.documents = true;
    return site;
}

static void site_free(SgWatchedSite *site) {
    sg_option_bindings_clear(groups_of(site), site);
    g_free(site->name);
    g_free(site->url);
    g_free(site);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgWatchedSite, site_free)

void sg_watch_config_free(SgWatchConfig *config) {
    if (!config)
        return;
    sg_option_group_clear(&sg_monitor_keys, config);
    g_free(config->path);
    g_free(config->folder);
    g_free(config->patterns);
    g_ptr_array_unref(config->sites);
    g_array_unref(config->ini);
    g_clear_error(&config->missing_secret);
    g_free(config);
}

static bool fail_unknown_key(const SgWatchedSite *site, const char *key, GError **error) {
    if (sg_option_find(&sg_monitor_keys, key))
        return sg_fail(error, "%s belongs under [monitor]", key);
    if (sg_option_bindings_find(sg_is_topic(site) ? site_groups : topic_groups, key, NULL))
        return sg_fail(error, "%s belongs under [%s NAME]", key,
                       sg_is_topic(site) ? "site" : "topic");
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    sg_option_bindings_add_names((SgOptionBinding[]){{&sg_monitor_keys, 0}, {0}}, known);
    sg_option_bindings_add_names(groups_of(site), known);
    g_ptr_array_add(known, NULL);
    return sg_fail_unknown(error, "key", key, (const char *const *)known->pdata);
}

char *sg_watch_resolve_path(const SgWatchConfig *config, const char *path) {
    if (g_str_has_prefix(path, "~/"))
        return g_build_filename(g_get_home_dir(), path + 1, NULL);
    return g_path_is_absolute(path) || g_str_equal(config->folder, ".")
               ? g_strdup(path)
               : g_build_filename(config->folder, path, NULL);
}

/* The value as the option takes it: without quotes, and with paths from the working folder. */
static char *resolve_value(const SgWatchConfig *config, const SgOption *option,
                           const SgIniLine *line) {
    if (option->type == &sg_command_option)
        return g_strdup(line->value);
    g_autofree char *value = sg_ini_value(line);
    g_autofree char *path = sg_watch_resolve_path(config, value + (*value == '@'));
    bool is_path = sg_option_is_path(option) ||
                   (g_str_equal(option->name, "url") && g_file_test(path, G_FILE_TEST_EXISTS));
    if (*value == '@' && g_strv_contains(secret_keys, option->name))
        return g_strconcat("@", path, NULL);
    return is_path && *value ? g_steal_pointer(&path) : g_steal_pointer(&value);
}

static bool is_list(const SgOption *option) {
    return option->type == &sg_urls_option ||
           (option->type->clear == sg_option_clear_texts && option->type != &sg_command_option);
}

static void locate_at(const SgWatchConfig *config, const SgIniLine *line, GError **error) {
    unsigned number = (unsigned)(line - sg_ini_at(config->ini, 0)) + 1;
    sg_error_locate(error, (SgErrorLocation){.line = number, .key = line->key});
}

static bool set_option(const SgWatchConfig *config, const SgOption *option, const SgIniLine *line,
                       void *settings, GError **error) {
    for (const SgIniLine *above = line - 1; !above->section && !is_list(option); above--)
        if (g_strcmp0(above->key, line->key) == 0)
            return sg_fail(error, "line %td sets %s too; keep one of them",
                           above - sg_ini_at(config->ini, 0) + 1, line->key);
    g_autofree char *value = resolve_value(config, option, line);
    if (*value ? option->type->parse(option, value, (char *)settings + option->offset, error)
               : sg_fail(error, "the value is empty"))
        return true;
    locate_at(config, line, error);
    g_prefix_error(error, "%s: ", line->key);
    return false;
}

/* Checks now what the crawl would refuse later, so that the error can name the line. */
static bool check_crawl(SgWatchedSite *site, const char *key, GError **error) {
    if (g_str_equal(key, "include") || g_str_equal(key, "exclude")) {
        g_autoptr(SgScope) scope = sg_scope_new(&site->crawl, NULL, false, error);
        return scope;
    }
    if (sg_is_topic(site) && g_str_equal(key, "query")) {
        g_autoptr(SgFocusQuery) query = sg_focus_query_new(&site->crawl, error);
        return query;
    }
    if (g_str_equal(key, "engine")) {
        char **engines = site->crawl.discovery.engines;
        g_autofree char *template =
            sg_search_engine_template(engines[g_strv_length(engines) - 1], error);
        return template;
    }
    if (!site->crawl.sources || !(g_str_equal(key, "url") || g_str_equal(key, "base-url")))
        return true;
    SgStarts starts;
    bool is_valid = sg_starts_read(&starts, &site->crawl, error);
    g_free(site->url);
    site->url = is_valid ? sg_without_url_secrets(sg_public_url(starts.urls->pdata[0])) : NULL;
    sg_starts_clear(&starts);
    return is_valid;
}

static bool set_site_key(const SgWatchConfig *config, SgWatchedSite *site, const SgIniLine *line,
                         GError **error) {
    size_t offset = 0;
    const SgOption *option = sg_option_bindings_find(groups_of(site), line->key, &offset);
    if (option)
        return set_option(config, option, line, (char *)site + offset, error) &&
               check_crawl(site, line->key, error);
    return fail_unknown_key(site, line->key, error);
}

/* [monitor] is read once for its own keys, with a nameless `site`, and again for the defaults of
 * each site. */
static bool set_monitor_key(SgWatchConfig *config, SgWatchedSite *site, const SgIniLine *line,
                            GError **error) {
    const SgOption *option = sg_option_find(&sg_monitor_keys, line->key);
    if (option)
        return site->name || set_option(config, option, line, config, error);
    if (site->name && g_str_equal(line->key, "patterns"))
        return true;
    if (sg_is_topic(site) && (!sg_option_bindings_find(topic_groups, line->key, NULL) ||
                              g_strv_contains(site_default_keys, line->key)))
        return true;
    return g_strv_contains(site_only_keys, line->key)
               ? sg_fail(error, "%s belongs under a heading such as [site NAME]", line->key)
               : set_site_key(config, site, line, error);
}

/* A located error is a failure, even if the same value on the command line is wrong usage. */
static bool fail_at_line(const SgWatchConfig *config, size_t index, GError **error) {
    if (error && !sg_error_location(*error))
        locate_at(config, sg_ini_at(config->ini, index), error);
    g_prefix_error(error, "%s:%zu: ", config->path, index + 1);
    return false;
}

static bool is_external_secret(const SgIniLine *line) {
    return g_strv_contains(secret_keys, line->key) &&
           (*line->value == '@' || g_str_has_prefix(line->value, "env:"));
}

static bool read_section(SgWatchConfig *config, const char *section, SgWatchedSite *site,
                         GError **error) {
    bool is_monitor = g_str_equal(section, "monitor");
    bool is_inside = false;
    for (size_t i = 0; i < config->ini->len; i++) {
        const SgIniLine *line = sg_ini_at(config->ini, i);
        is_inside = line->section ? g_str_equal(line->section, section) : is_inside;
        if (!is_inside || !line->key)
            continue;
        GError **failure = !is_external_secret(line) ? error
                           : config->missing_secret  ? NULL
                                                     : &config->missing_secret;
        bool is_set = is_monitor ? set_monitor_key(config, site, line, failure)
                                 : set_site_key(config, site, line, failure);
        if (!is_set)
            fail_at_line(config, i, failure);
        if (!is_set && !is_external_secret(line))
            return false;
    }
    return true;
}

/* The name in the heading of a site or a topic; NULL for any other. */
static const char *name_in(const char *section) {
    bool has_name = section && (g_str_has_prefix(section, SITE_HEADING) ||
                                g_str_has_prefix(section, TOPIC_HEADING));
    return has_name ? strchr(section, ' ') + 1 : NULL;
}

/* A name is also that of a store, and some file systems ignore letter case. */
static bool is_same_heading(const char *a, const char *b) {
    return name_in(a) && name_in(b) ? g_ascii_strcasecmp(name_in(a), name_in(b)) == 0
                                    : g_strcmp0(a, b) == 0;
}

static bool check_heading(const SgWatchConfig *config, size_t index, GError **error) {
    const char *section = sg_ini_at(config->ini, index)->section;
    for (size_t i = 0; i < index; i++) {
        const char *other = sg_ini_at(config->ini, i)->section;
        if (is_same_heading(other, section))
            return sg_fail(error, "line %zu has [%s] too; rename or join them", i + 1, other);
    }
    if (g_str_equal(section, "monitor"))
        return true;
    const char *name = name_in(section);
    if (!name)
        return sg_fail(error, "unknown heading [%s]; write [monitor], [site NAME] or [topic NAME]",
                       section);
    return sg_watch_check_name(name, error);
}

bool sg_watch_check_name(const char *name, GError **error) {
    return (strlen(name) <= 200 && g_utf8_validate(name, -1, NULL) &&
            g_regex_match_simple("^\\w[\\w\\pM .-]*(?<! )\\z", name, 0, 0)) ||
           sg_fail(error, "a name is up to 200 letters, digits, spaces, dots and dashes");
}

static bool check_headings(const SgWatchConfig *config, GError **error) {
    bool is_inside = false;
    for (size_t i = 0; i < config->ini->len; i++) {
        const SgIniLine *line = sg_ini_at(config->ini, i);
        is_inside |= line->section != NULL;
        if (line->key && !is_inside) {
            sg_fail(error, "write [monitor] or [site NAME] above the first key");
            return fail_at_line(config, i, error);
        }
        if (line->section && !check_heading(config, i, error))
            return fail_at_line(config, i, error);
    }
    return true;
}

static bool read_monitor(SgWatchConfig *config, GError **error) {
    g_autoptr(SgWatchedSite) defaults = site_new(NULL, false);
    if (!read_section(config, "monitor", defaults, error))
        return false;
    config->patterns = g_strdup(defaults->text.patterns);
    config->state = config->state ? config->state : sg_watch_resolve_path(config, "state");
    if (config->missing_secret || !config->notify.email == !config->notify.smtp)
        return true;
    const char *given = config->notify.email ? "email" : "smtp";
    size_t index = 0;
    while (g_strcmp0(sg_ini_at(config->ini, index)->key, given) != 0)
        index++;
    sg_fail(error, "mail needs both 'email = ADDRESS' and 'smtp = smtps://SERVER'");
    return fail_at_line(config, index, error);
}

static bool complete_topic(SgWatchedSite *topic, GError **error) {
    SgCrawlOptions *crawl = &topic->crawl;
    g_autofree char *remark = NULL;
    if (topic->seeds && !sg_seeds_read(topic->seeds, &crawl->sources, &remark, error))
        return false;
    if (!crawl->focus.query)
        return sg_fail(error, "[topic %s] needs a line such as 'query = tender \"road salt\"'",
                       topic->name);
    if (!crawl->sources)
        crawl->sources = g_new0(char *, 1);
    return *crawl->sources || crawl->discovery.engines ||
           sg_fail(error, "[topic %s] needs somewhere to start: 'url', 'seeds' or 'engine'",
                   topic->name);
}

static bool read_site(SgWatchConfig *config, size_t heading, GError **error) {
    const char *section = sg_ini_at(config->ini, heading)->section;
    SgWatchedSite *site = site_new(name_in(section), g_str_has_prefix(section, TOPIC_HEADING));
    g_ptr_array_add(config->sites, site);
    if (!read_section(config, "monitor", site, error) ||
        !read_section(config, section, site, error))
        return false;
    if (sg_is_topic(site) && !complete_topic(site, error))
        return fail_at_line(config, heading, error);
    if (!site->url && !sg_is_topic(site)) {
        sg_fail(error, "[%s] needs a line such as 'url = https://example.org/'", section);
        return fail_at_line(config, heading, error);
    }
    if (site->from < site->until)
        return true;
    sg_fail(error, "the last day is before the first");
    sg_error_locate(error, (SgErrorLocation){.line = (unsigned)heading + 1, .key = "until"});
    return fail_at_line(config, heading, error);
}

SgWatchConfig *sg_watch_config_parse(char **lines, const char *path, GError **error) {
    GArray *ini = sg_ini_parse(lines, path, error);
    if (!ini)
        return NULL;
    g_autoptr(SgWatchConfig) config = g_new(SgWatchConfig, 1);
    *config = (SgWatchConfig){
        .path = g_strdup(path),
        .folder = g_path_get_dirname(path),
        .max_disk = 2ULL << 30,
        .notify = {.kinds = ~0U, .timeout = 30},
        .sites = g_ptr_array_new_with_free_func((GDestroyNotify)site_free),
        .ini = ini,
    };
    if (!check_headings(config, error) || !read_monitor(config, error))
        return NULL;
    for (size_t i = 0; i < ini->len; i++)
        if (name_in(sg_ini_at(ini, i)->section) && !read_site(config, i, error))
            return NULL;
    return g_steal_pointer(&config);
}

SgWatchConfig *sg_watch_config_read(const char *path, GError **error) {
    g_auto(GStrv) lines = sg_read_lines(path, error);
    return lines ? sg_watch_config_parse(lines, path, error) : NULL;
}

const SgWatchedSite *sg_watch_config_site(const SgWatchConfig *config, const char *name) {
    for (size_t i = 0; i < config->sites->len; i++) {
        const SgWatchedSite *site = config->sites->pdata[i];
        if (g_str_equal(site->name, name))
            return site;
    }
    return NULL;
}

char *sg_watch_store_path(const SgWatchConfig *config, const char *site) {
    return g_strdup_printf("%s/%s.h5", config->state, site);
}

int64_t sg_watch_next_start(const SgWatchedSite *site, int64_t last_start, int64_t now) {
    /* A start in the future means that the clock was set back. */
    int64_t next = last_start == 0 || last_start > now ? now : last_start + site->every;
    next = MAX(next, site->from);
    return MAX(next, now) < site->until && !site->is_paused ? next : INT64_MAX;
}
