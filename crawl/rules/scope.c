#include "crawl/rules/scope.h"

#include "crawl/fetch/address.h"
#include "graph/url_filter.h"
#include "page/url/start_folder.h"
#include "page/url/url.h"
#include "page/url/url_route.h"

#include <string.h>

typedef struct {
    char *origin;
    char *host;   /* Without "www." */
    char *port;   /* With its colon, or empty. */
    char *domain; /* "." and the registered domain, if subdomains are internal; else NULL. */
} Site;

struct SgScope {
    const SgCrawlOptions *options;
    const SgFolder *folder;
    GArray *sites;
    GPtrArray *start_folders; /* Their paths. */
    SgUrlFilter *filter;
    bool signed_in;
    SgActions *actions; /* NULL in a folder, which has no action links. */
};

static void site_clear(void *data) {
    Site *site = data;
    g_free(site->origin);
    g_free(site->host);
    g_free(site->port);
    g_free(site->domain);
}

SgScope *sg_scope_new(const SgCrawlOptions *options, const SgFolder *folder, bool signed_in,
                      GError **error) {
    g_autoptr(SgScope) scope = g_new0(SgScope, 1);
    scope->options = options;
    scope->folder = folder;
    scope->signed_in = signed_in;
    scope->sites = g_array_new(FALSE, FALSE, sizeof(Site));
    g_array_set_clear_func(scope->sites, site_clear);
    scope->start_folders = g_ptr_array_new_with_free_func(g_free);
    scope->actions = folder ? NULL : sg_actions_new(signed_in);
    scope->filter = sg_url_filter_new(options->include, options->exclude, error);
    return scope->filter ? g_steal_pointer(&scope) : NULL;
}

void sg_scope_free(SgScope *scope) {
    if (!scope)
        return;
    g_array_unref(scope->sites);
    sg_url_filter_free(scope->filter);
    g_ptr_array_unref(scope->start_folders);
    sg_actions_free(scope->actions);
    g_free(scope);
}

static bool equals(const char *text, const char *from, const char *to) {
    size_t length = (size_t)(to - from);
    return strncmp(text, from, length) == 0 && text[length] == '\0';
}

static bool has_host(const Site *site, const SgUrlParts *parts) {
    return equals(site->host, sg_without_www(parts->host), parts->port);
}

static Site *find_twin(const SgScope *scope, const SgUrlParts *parts) {
    for (unsigned i = 0; i < scope->sites->len; i++) {
        Site *site = &g_array_index(scope->sites, Site, i);
        if (has_host(site, parts) && equals(site->port, parts->port, parts->path))
            return site;
    }
    return NULL;
}

static Site site_of(const SgScope *scope, const char *url) {
    SgUrlParts parts = sg_url_split(url);
    const char *host = sg_without_www(parts.host);
    Site site = {
        .origin = sg_url_origin(url),
        .host = g_strndup(host, (size_t)(parts.port - host)),
        .port = g_strndup(parts.port, (size_t)(parts.path - parts.port)),
    };
    if (scope->options->subdomains && !scope->folder) {
        const char *domain = sg_registered_domain(site.host);
        /* A name such as localhost has none; one such as github.io must not open all its users. */
        if (domain || !strchr(site.host, '.'))
            site.domain = g_strconcat(".", domain ? domain : site.host, NULL);
    }
    return site;
}

void sg_scope_add_site(SgScope *scope, const char *url) {
    SgUrlParts parts = sg_url_split(url);
    if (scope->actions)
        sg_actions_add_start(scope->actions, url);
    g_ptr_array_add(scope->start_folders, sg_start_folder(url));
    if (find_twin(scope, &parts))
        return;
    Site site = site_of(scope, url);
    g_array_append_val(scope->sites, site);
}

bool sg_scope_move_site(SgScope *scope, const char *from, const char *to) {
    SgUrlParts old = sg_url_split(from);
    SgUrlParts new = sg_url_split(to);
    Site *site = find_twin(scope, &old);
    if (!site || sg_url_has_origin(to, site->origin) || !has_host(site, &new))
        return false;
    /* A server on a port of its own needs another one for https. */
    bool is_upgrade = g_str_has_prefix(from, "http:") && g_str_has_prefix(to, "https:");
    if (!is_upgrade && site != find_twin(scope, &new))
        return false;
    site_clear(site);
    *site = site_of(scope, to);
    return true;
}

const SgUrlRules *sg_scope_url_rules(const SgScope *scope) {
    return &scope->options->url_rules;
}

char *sg_scope_identify(const SgScope *scope, const char *reference, const char *base) {
    return sg_url_identity(reference, base, &scope->options->url_rules);
}

static bool is_on_subdomain(const SgScope *scope, const SgUrlParts *parts) {
    g_autofree char *host = g_strdup_printf(".%.*s", (int)(parts->port - parts->host), parts->host);
    for (unsigned i = 0; i < scope->sites->len; i++) {
        const Site *site = &g_array_index(scope->sites, Site, i);
        if (site->domain && g_str_has_suffix(host, site->domain) &&
            equals(site->port, parts->port, parts->path))
            return true;
    }
    return false;
}

static bool fold_document(const SgScope *scope, GString *url) {
    SgUrlParts parts = sg_url_split(url->str);
    const Site *site = find_twin(scope, &parts);
    if (!site)
        return scope->options->discovery.is_on ||
               (scope->options->subdomains && is_on_subdomain(scope, &parts));
    if (scope->folder && !sg_folder_covers(scope->folder, parts.path))
        return false;
    if (!sg_url_has_origin(url->str, site->origin))
        g_string_prepend(g_string_erase(url, 0, parts.path - url->str), site->origin);
    if (scope->folder)
        sg_folder_fold(scope->folder, url);
    return true;
}

bool sg_scope_fold(const SgScope *scope, GString *url) {
    if (G_LIKELY(!*sg_url_route(url->str)))
        return fold_document(scope, url);
    g_autofree char *route = g_strdup(sg_url_route(url->str));
    bool is_internal = fold_document(scope, g_string_truncate(url, url->len - strlen(route)));
    if (is_internal)
        g_string_append(url, route);
    return is_internal;
}

static char *folded_if_internal(const SgScope *scope, const char *identity) {
    g_autoptr(GString) url = g_string_new(identity);
    return identity && sg_scope_fold(scope, url) ? g_strdup(url->str) : NULL;
}

char *sg_scope_internal_url(const SgScope *scope, const char *reference, const char *base) {
    g_autofree char *identity = sg_scope_identify(scope, reference, base);
    return folded_if_internal(scope, identity);
}

char *sg_scope_internal_route(const SgScope *scope, const char *reference, const char *base) {
    g_autofree char *identity =
        sg_url_identity_with_route(reference, base, &scope->options->url_rules);
    return folded_if_internal(scope, identity);
}

bool sg_scope_turns_away(const SgScope *scope, const SgResponse *response) {
    return sg_response_is_denial(response) ||
           (scope->signed_in && sg_response_is_temporary_redirect(response));
}

void sg_scope_note_start_redirect(SgScope *scope, const char *from, const char *to) {
    g_autofree char *as_folder = g_strconcat(sg_url_split(from).path, "/", NULL);
    g_autofree char *folder = sg_start_folder(from);
    unsigned index;
    if (strcmp(as_folder, sg_url_split(to).path) == 0 &&
        g_ptr_array_find_with_equal_func(scope->start_folders, folder, g_str_equal, &index)) {
        g_free(scope->start_folders->pdata[index]);
        scope->start_folders->pdata[index] = g_steal_pointer(&as_folder);
    }
}

const char *sg_scope_folder_left(const SgScope *scope, const char *url) {
    const char *path = sg_url_split(url).path;
    for (unsigned i = 0; i < scope->start_folders->len; i++)
        if (sg_path_is_in_folder(path, scope->start_folders->pdata[i]))
            return NULL;
    return scope->start_folders->len > 0 ? scope->start_folders->pdata[0] : NULL;
}

SgActions *sg_scope_actions(const SgScope *scope) {
    return scope->actions;
}

bool sg_scope_is_action(const SgScope *scope, const char *url) {
    return scope->actions && !scope->options->follow_actions &&
           sg_is_action_url(scope->actions, url);
}

const char *sg_scope_exclusion(const SgScope *scope, const char *url) {
    if (g_str_has_prefix(sg_url_split(url).path, "/cdn-cgi/"))
        return "it belongs to Cloudflare, not to the site";
    if (scope->options->stay_in_folder && sg_scope_folder_left(scope, url))
        return sg_reason_text(SG_REASON_OUTSIDE_FOLDER);
    return sg_url_filter_refusal(scope->filter, sg_public_url(url));
}
