#include "crawl/starts.h"

#include "base/error.h"
#include "crawl/fetch/address.h"
#include "crawl/folder/site_name.h"
#include "page/strings.h"
#include "page/url/url.h"

#include <string.h>

/* "example.org/docs" and "localhost:8080" are addresses; "./site" and "site.h5" are not. */
static bool looks_like_an_address(const char *typed) {
    g_autofree char *host = g_strndup(typed, strcspn(typed, "/?#"));
    const char *ending = strrchr(host, '.');
    if (ending && sg_list_has_word(".h5 .html .htm .xhtml .csv .gexf .txt .warc .gz", ending))
        return false;
    return host[0] != '.' && (ending || strchr(host, ':') || strcmp(host, "localhost") == 0);
}

/* Without a scheme it is https, unless a port, an IP address or this machine suggests otherwise. */
bool sg_resolve_typed(GString *url, const char *typed, GError **error) {
    const char *separator = strstr(typed, "://");
    bool has_scheme = separator && separator < typed + strcspn(typed, "/?#");
    if (!has_scheme && !looks_like_an_address(typed))
        return sg_fail(error, "%s: no such file or folder; a web address starts with https://",
                       typed);
    g_autofree char *plain = g_strconcat(has_scheme ? "" : "http://", typed, NULL);
    if (!sg_url_resolve(url, plain, NULL, NULL)) {
        const char *at_sign = strrchr(typed, '@');
        return sg_fail_usage(error, "'%s' is not a valid http or https address",
                             at_sign ? at_sign + 1 : typed);
    }
    SgUrlParts parts = sg_url_split(url->str);
    g_autofree char *host = sg_url_host(url->str);
    bool has_port = memchr(typed, ':', strcspn(typed, "/?#")) && parts.credentials == parts.host;
    bool is_plain = has_port || parts.port < parts.path || g_hostname_is_ip_address(host) ||
                    sg_url_is_loopback(url->str);
    if (has_scheme || (is_plain && !g_str_has_prefix(parts.port, ":443/")))
        return true;
    g_autofree char *secure = g_strconcat("https://", typed, NULL);
    return sg_url_resolve(url, secure, NULL, NULL);
}

static char *credentials_of(const char *url) {
    SgUrlParts parts = sg_url_split(url);
    if (parts.credentials == parts.host)
        return NULL;
    g_autofree char *user = g_uri_unescape_segment(parts.credentials, parts.host - 1, NULL);
    return user ? g_strconcat(user, strchr(user, ':') ? "" : ":", NULL) : NULL;
}

static bool read_addresses(SgStarts *starts, const SgCrawlOptions *options, GError **error) {
    g_autoptr(GString) url = g_string_new(NULL);
    for (char **source = options->sources; *source; source++) {
        if (g_file_test(*source, G_FILE_TEST_EXISTS))
            return sg_fail_usage(error, "%s cannot be crawled together with other sources",
                                 *source);
        if (!sg_resolve_typed(url, *source, error))
            return false;
        if (source == options->sources)
            starts->user = credentials_of(url->str);
        sg_url_identify(url, &options->url_rules);
        g_ptr_array_add(starts->urls, g_strdup(url->str));
        sg_settings_add(&starts->settings, SG_SETTING_SOURCE, url->str);
    }
    if (options->base_url)
        return sg_fail_usage(error,
                             "`base-url` is only for a folder, whose public address it names");
    starts->name = options->discovery.is_on ? g_strdup(options->focus.query)
                                            : sg_url_host_and_port(starts->urls->pdata[0]);
    return true;
}

/* A path alone, such as "/docs/", leaves the host unknown. */
static bool resolve_base(GString *base, const char *typed, GError **error) {
    g_autofree char *address = g_strconcat(*typed == '/' ? SG_MADE_UP_ORIGIN : "", typed, NULL);
    if (!sg_resolve_typed(base, address, error))
        return false;
    sg_url_identify(base, &(SgUrlRules){.drop_query = true});
    return true;
}

static bool read_folder(SgStarts *starts, const SgCrawlOptions *options, GError **error) {
    g_autoptr(GString) base = g_string_new(NULL);
    if (options->base_url && !resolve_base(base, options->base_url, error))
        return false;
    g_autofree char *path = g_canonicalize_filename(options->sources[0], NULL);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *root = is_folder ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *file = is_folder ? g_strdup("") : g_path_get_basename(path);
    starts->folder = sg_folder_open(root, options->base_url ? base->str : NULL, error);
    if (!starts->folder)
        return false;
    g_ptr_array_add(starts->urls, sg_folder_url(starts->folder, file));
    starts->is_inferred = !options->base_url;
    const char *base_url = sg_folder_base_url(starts->folder);
    starts->name = sg_url_has_origin(base_url, SG_MADE_UP_ORIGIN)
                       ? g_filename_display_basename(root)
                       : sg_url_host_and_port(base_url);
    /* A store goes to clients, so it names the folder but not the path to it. */
    g_autofree char *name = g_filename_display_basename(path);
    sg_settings_add(&starts->settings, SG_SETTING_SOURCE, name);
    const char *address = sg_public_url(options->base_url ? base->str : base_url);
    if (!g_str_equal(address, "/"))
        sg_settings_add(&starts->settings, SG_SETTING_BASE_URL, address);
    return true;
}

bool sg_starts_read(SgStarts *starts, const SgCrawlOptions *options, GError **error) {
    *starts = (SgStarts){.urls = g_ptr_array_new_with_free_func(g_free)};
    bool is_local = !options->discovery.is_on && !options->sources[1] &&
                    g_file_test(options->sources[0], G_FILE_TEST_EXISTS);
    return (is_local ? read_folder : read_addresses)(starts, options, error);
}

char *sg_starts_name_site(const SgStarts *starts, const SgSite *site) {
    const SgFolder *folder = starts->folder;
    bool user_named_host =
        !folder ||
        !(starts->is_inferred || sg_url_has_origin(sg_folder_base_url(folder), SG_MADE_UP_ORIGIN));
    char *own_name = user_named_host ? NULL : sg_infer_site_name(site, sg_folder_site_name(folder));
    return own_name ? own_name : g_strdup(starts->name);
}

void sg_starts_clear(SgStarts *starts) {
    g_clear_pointer(&starts->urls, g_ptr_array_unref);
    sg_folder_free(starts->folder);
    g_free(starts->name);
    sg_settings_clear(&starts->settings);
    g_free(starts->user);
}
