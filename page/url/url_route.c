#include "page/url/url_route.h"

#include "page/url/url.h"

#include <string.h>

bool sg_fragment_is_route(const char *fragment) {
    return fragment[fragment[0] == '!'] == '/';
}

/* A route is a path with a query, and gets the same one spelling as those of any URL. */
void sg_url_append_route(GString *identity, const char *fragment, const SgUrlRules *rules) {
    static const char any_origin[] = "http://route";
    if (!sg_fragment_is_route(fragment))
        return;
    bool has_bang = fragment[0] == '!';
    g_autofree char *address = g_strconcat(any_origin, fragment + has_bang, NULL);
    g_autofree char *spelled = sg_url_identity(address, NULL, rules);
    const char *route = spelled ? spelled + strlen(any_origin) : "/";
    if (strcmp(route, "/") != 0)
        g_string_append_printf(identity, "#%s%s", has_bang ? "!" : "", route);
}

char *sg_url_identity_with_route(const char *reference, const char *base, const SgUrlRules *rules) {
    g_autofree char *identity = sg_url_identity(reference, base, rules);
    const char *mark = strchr(reference, '#');
    if (!identity || !mark)
        return g_steal_pointer(&identity);
    GString *url = g_string_new(identity);
    sg_url_append_route(url, mark + 1, rules);
    return g_string_free(url, FALSE);
}

const char *sg_url_route(const char *url) {
    return strchrnul(url, '#');
}

char *sg_url_document(const char *url) {
    return g_strndup(url, strcspn(url, "#"));
}
