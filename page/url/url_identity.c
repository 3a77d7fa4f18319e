#include "page/url/url_identity.h"

#include "page/url/url.h"

#include <string.h>

static const char *const session_and_tracking_parameters[] = {
    "jsessionid", "phpsessid",   "aspsessionid*", "cfid",    "cftoken", "oscsid", "zenid",
    "sessid",     "utm_*",       "gclid",         "gclsrc",  "dclid",   "gbraid", "wbraid",
    "gad_source", "srsltid",     "fbclid",        "msclkid", "yclid",   "twclid", "ttclid",
    "igshid",     "mc_cid",      "mc_eid",        "_ga",     "_gl",     "_hsenc", "_hsmi",
    "mkt_tok",    "pk_campaign", "pk_kwd",        "mtm_*",   NULL,
};

/* These also number real things, such as the sessions of a conference; a long value gives a
 * visitor's session away. */
static const char *const ambiguous_parameters[] = {"sid", "sessionid", "session_id", NULL};
enum { SHORTEST_SESSION_VALUE = 20 };

static bool is_listed(const char *name, size_t length, const char *const *list) {
    for (; list && *list; list++) {
        size_t listed = strcspn(*list, "*");
        if (((*list)[listed] ? length >= listed : length == listed) &&
            g_ascii_strncasecmp(name, *list, listed) == 0)
            return true;
    }
    return false;
}

static bool is_dropped(const char *parameter, size_t length, const SgUrlRules *rules) {
    size_t name = MIN(strcspn(parameter, "="), length);
    if (is_listed(parameter, name, session_and_tracking_parameters))
        return true;
    if (length - name > SHORTEST_SESSION_VALUE && is_listed(parameter, name, ambiguous_parameters))
        return true;
    if (!rules || !rules->drop_parameters)
        return false;
    g_autofree char *typed = g_uri_unescape_segment(parameter, parameter + name, NULL);
    const char *const *dropped = (const char *const *)rules->drop_parameters;
    return is_listed(parameter, name, dropped) ||
           (typed && is_listed(typed, strlen(typed), dropped));
}

static void normalise_escapes(GString *url) {
    char *kept = strchr(url->str, '%');
    if (!kept)
        return;
    for (const char *at = kept; *at;) {
        int byte = sg_url_unescape(at);
        /* A digit after a stray "%" would make an escape that was not there. */
        bool follows_stray = g_ascii_isxdigit(byte) &&
                             (kept[-1] == '%' || (kept[-2] == '%' && g_ascii_isxdigit(kept[-1])));
        if (byte < 0) {
            *kept++ = *at++;
        } else if (!follows_stray && (g_ascii_isalnum(byte) || (byte && strchr("-._~", byte)))) {
            *kept++ = (char)byte;
            at += 3;
        } else {
            for (int i = 0; i < 3; i++)
                *kept++ = g_ascii_toupper(*at++);
        }
    }
    g_string_truncate(url, (size_t)(kept - url->str));
}

/* Java servers write the session into the path: /cart;jsessionid=1A2B */
static void drop_path_parameters(GString *url, const SgUrlRules *rules) {
    const char *path = sg_url_split(url->str).path;
    char *kept = url->str + (path - url->str) + strcspn(path, ";?");
    const char *at = kept;
    while (*at && *at != '?') {
        size_t length = 1 + strcspn(at + 1, ";/?");
        if (*at != ';' || !is_dropped(at + 1, length - 1, rules))
            kept = (char *)memmove(kept, at, length) + length;
        at += length;
    }
    g_string_erase(url, kept - url->str, at - kept);
    if (at > kept && strstr(url->str, "/.")) { /* "..;jsessionid=1" has become a dot segment. */
        g_autofree char *unresolved = g_strdup(url->str);
        sg_url_resolve(url, unresolved, NULL, NULL);
    }
}

static void drop_query_parameters(GString *url, char *query, const SgUrlRules *rules) {
    char *kept = query;
    for (const char *at = query; *at && !(rules && rules->drop_query);) {
        size_t length = strcspn(++at, "&");
        if (!is_dropped(at, length, rules)) {
            *kept = kept == query ? '?' : '&';
            kept = (char *)memmove(kept + 1, at, length) + length;
        }
        at += length;
    }
    g_string_truncate(url, (size_t)(kept - url->str));
}

static void swap_secrets(GString *text, char *const *secrets, bool masks) {
    for (unsigned i = 0; secrets && secrets[i]; i++) {
        g_autofree char *mask = g_strdup_printf("REDACTED-%u", i + 1);
        g_string_replace(text, masks ? secrets[i] : mask, masks ? mask : secrets[i], 0);
    }
}

void sg_mask_secrets(GString *text, char *const *secrets) {
    swap_secrets(text, secrets, true);
}

void sg_unmask_secrets(GString *text, char *const *secrets) {
    swap_secrets(text, secrets, false);
}

void sg_url_identify(GString *url, const SgUrlRules *rules) {
    SgUrlParts parts = sg_url_split(url->str);
    g_string_truncate(url, (size_t)(parts.fragment - url->str));
    if (parts.credentials < parts.host)
        g_string_erase(url, parts.credentials - url->str, parts.host - parts.credentials);
    normalise_escapes(url);
    if (strchr(url->str, ';'))
        drop_path_parameters(url, rules);
    char *query = strchr(url->str, '?');
    if (query)
        drop_query_parameters(url, query, rules);
    if (rules)
        sg_mask_secrets(url, rules->secrets);
}

char *sg_url_identity(const char *reference, const char *base, const SgUrlRules *rules) {
    g_autoptr(GString) url = g_string_new(NULL);
    if (!sg_url_resolve(url, reference, base, NULL))
        return NULL;
    sg_url_identify(url, rules);
    return g_string_free(g_steal_pointer(&url), FALSE);
}
