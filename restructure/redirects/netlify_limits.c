#include "restructure/redirects/netlify_limits.h"

#include "page/strings.h"
#include "page/url/url_query.h"

#include <string.h>

struct SgNetlifyLimits {
    GHashTable *live; /* The key_of each live URL: alone, and with each of its parameters. */
};

static char *key_of(const char *path, const char *parameter) {
    size_t length = strcspn(path, "?");
    g_autofree char *key = g_strdup_printf(
        "%.*s?%s", (int)(length - (length > 0 && path[length - 1] == '/')), path, parameter);
    return sg_normalized_path(key);
}

SgNetlifyLimits *sg_netlify_limits_new(const SgVersion *new) {
    SgNetlifyLimits *limits = g_new(SgNetlifyLimits, 1);
    limits->live = g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, NULL);
    for (uint32_t url = 0; url < new->site->url_count; url++) {
        if (!new->paths[url] || !sg_version_serves(new, url))
            continue;
        g_hash_table_add(limits->live, key_of(new->paths[url], ""));
        g_auto(GStrv) parameters = sg_query_parameters(new->paths[url]);
        for (char **parameter = parameters; *parameter; parameter++)
            g_hash_table_add(limits->live, key_of(new->paths[url], *parameter));
    }
    return limits;
}

void sg_netlify_limits_free(SgNetlifyLimits *limits) {
    if (limits)
        g_hash_table_unref(limits->live);
    g_free(limits);
}

static bool is_live(const SgNetlifyLimits *limits, const char *path, const char *parameter) {
    g_autofree char *key = key_of(path, parameter);
    return g_hash_table_contains(limits->live, key);
}

const char *sg_netlify_obstacle(const SgNetlifyLimits *limits, const SgRedirect *redirect) {
    const char *from = redirect->from;
    bool catches_live_url = is_live(limits, from, "");
    g_auto(GStrv) parameters = sg_query_parameters(from);
    for (char **parameter = parameters; *parameter; parameter++) {
        if (**parameter == '=' || **parameter == '/' || !strchr(*parameter, '='))
            return "_redirects can match only parameters of the form name=value";
        catches_live_url &= is_live(limits, from, *parameter);
    }
    if (strpbrk(from, "*:#") || g_str_has_prefix(from, "//"))
        return "_redirects would read this address as a pattern";
    return catches_live_url ? "in _redirects, its rule would also catch a live URL" : NULL;
}

static int parameter_count(const void *element) {
    g_auto(GStrv) parameters = sg_query_parameters((*(const SgRedirect *const *)element)->from);
    return (int)g_strv_length(parameters);
}

int sg_netlify_rule_order(const void *a, const void *b) {
    return parameter_count(b) - parameter_count(a);
}
