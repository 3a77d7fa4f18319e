#include "page/url/url.h"

#include "page/html/encoding.h"
#include "page/url/url_host.h"

#include <string.h>

/* The standard's percent-encode sets. Controls, space and all beyond ASCII are in each. */
enum { IN_FRAGMENT = 1, IN_QUERY = 2, IN_PATH = 4, IN_CREDENTIALS = 8, IN_ALL = 15 };

static const unsigned char escaped_in[128] = {
    ['"'] = IN_ALL,
    ['<'] = IN_ALL,
    ['>'] = IN_ALL,
    [0x7F] = IN_ALL,
    ['\''] = IN_QUERY,
    ['`'] = IN_FRAGMENT | IN_PATH | IN_CREDENTIALS,
    ['^'] = IN_PATH | IN_CREDENTIALS,
    ['{'] = IN_PATH | IN_CREDENTIALS,
    ['}'] = IN_PATH | IN_CREDENTIALS,
    [':'] = IN_CREDENTIALS,
    [';'] = IN_CREDENTIALS,
    ['='] = IN_CREDENTIALS,
    ['@'] = IN_CREDENTIALS,
    ['['] = IN_CREDENTIALS,
    [']'] = IN_CREDENTIALS,
    ['|'] = IN_CREDENTIALS,
};

static void append_span(GString *url, const char *from, const char *to) {
    g_string_append_len(url, from, to - from);
}

static void append_encoded(GString *url, const char *from, const char *to, unsigned set) {
    for (const char *at = from; at < to; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte > ' ' && byte < 128 && !(escaped_in[byte] & set))
            continue;
        append_span(url, from, at);
        sg_url_append_escape(url, byte);
        from = at + 1;
    }
    append_span(url, from, to);
}

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

static void append_credentials(GString *url, const char *from, const char *to) {
    const char *colon = memchr(from, ':', (size_t)(to - from));
    size_t length_before = url->len;
    append_encoded(url, from, colon ? colon : to, IN_CREDENTIALS);
    if (colon && colon + 1 < to) {
        g_string_append_c(url, ':');
        append_encoded(url, colon + 1, to, IN_CREDENTIALS);
    }
    if (url->len > length_before)
        g_string_append_c(url, '@');
}

static bool append_port(GString *url, const char *from, const char *to) {
    unsigned port = 0;
    for (const char *at = from; at < to; at++) {
        port = port * 10 + (unsigned)(*at - '0');
        if (!g_ascii_isdigit(*at) || port > 65535)
            return false;
    }
    if (from < to && port != (url->str[4] == 's' ? 443 : 80))
        g_string_append_printf(url, ":%u", port);
    return true;
}

static bool append_authority(GString *url, const char *from, const char *to) {
    const char *at_sign = memrchr(from, '@', (size_t)(to - from));
    if (at_sign) {
        append_credentials(url, from, at_sign);
        from = at_sign + 1;
    }
    const char *colon = from;
    for (bool in_brackets = false; colon < to && (in_brackets || *colon != ':'); colon++)
        in_brackets = *colon == '[' || (in_brackets && *colon != ']');
    return sg_url_append_host(url, from, colon) && (colon == to || append_port(url, colon + 1, to));
}

/* 1 for the segment ".", 2 for "..", in any spelling; else 0. */
static int dots_in(const char *from, const char *to) {
    int dots = 0;
    for (; from < to && dots < 2; dots++) {
        if (*from == '.')
            from++;
        else if (sg_url_unescape(from) == '.')
            from += 3;
        else
            return 0;
    }
    return from == to ? dots : 0;
}

/* `url` ends in a slash, and its path starts at `root`. */
static void append_segments(GString *url, size_t root, const char *from, const char *to) {
    for (const char *end; from <= to; from = end + 1) {
        for (end = from; end < to && !is_slash(*end);)
            end++;
        int dots = dots_in(from, end);
        if (dots == 2 && url->len > root + 1) {
            const char *slash = memrchr(url->str + root, '/', url->len - root - 1);
            g_string_truncate(url, (size_t)(slash - url->str) + 1);
        } else if (dots == 0) {
            append_encoded(url, from, end, IN_PATH);
            if (end < to)
                g_string_append_c(url, '/');
        }
    }
}

static void append_query(GString *url, const char *from, const char *to, const char *encoding) {
    for (const char *at = from; encoding && at < to; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character < 128)
            continue;
        append_encoded(url, from, at, IN_QUERY);
        char bytes[SG_ENCODED_CHARACTER_SIZE];
        size_t length = sg_encoding_encode(encoding, character, bytes);
        if (length > 0)
            append_encoded(url, bytes, bytes + length, IN_QUERY);
        else
            g_string_append_printf(url, "%%26%%23%u%%3B", character);
        from = g_utf8_next_char(at);
    }
    append_encoded(url, from, to, IN_QUERY);
}

static size_t scheme_length(const char *text) {
    size_t length = 0;
    while (g_ascii_isalpha(text[length]) ||
           (length > 0 && text[length] && strchr("0123456789+-.", text[length])))
        length++;
    return text[length] == ':' ? length : 0;
}

static bool append_absolute(GString *url, const char *from, const char *to) {
    from += strspn(from, "/\\");
    const char *path = from + strcspn(from, "/\\?#");
    if (!append_authority(url, from, path))
        return false;
    g_string_append_c(url, '/');
    if (path < to)
        append_segments(url, url->len - 1, path + 1, to);
    return true;
}

static void append_relative(GString *url, const char *from, const char *to, const char *base) {
    SgUrlParts parts = sg_url_split(base);
    size_t root = (size_t)(parts.path - base);
    if (from == to) {
        append_span(url, base, *to == '?' ? parts.query : parts.fragment);
    } else if (is_slash(*from)) {
        append_span(url, base, parts.path + 1);
        append_segments(url, root, from + 1, to);
    } else {
        const char *slash = memrchr(parts.path, '/', (size_t)(parts.query - parts.path));
        append_span(url, base, slash + 1);
        append_segments(url, root, from, to);
    }
}

static bool resolve_clean(GString *url, const char *text, const char *base, const char *encoding) {
    bool base_is_secure = base && base[4] == 's';
    bool secure = base_is_secure;
    size_t scheme = scheme_length(text);
    if (scheme > 0) {
        if ((scheme != 4 && scheme != 5) || g_ascii_strncasecmp(text, "https", scheme) != 0)
            return false;
        secure = scheme == 5;
        text += scheme + 1;
    } else if (!base) {
        return false;
    }

    const char *query = text + strcspn(text, "?#");
    const char *fragment = strchrnul(query, '#');
    g_string_truncate(url, 0);
    if (base && secure == base_is_secure && !(is_slash(text[0]) && is_slash(text[1]))) {
        append_relative(url, text, query, base);
    } else {
        g_string_append(url, secure ? "https://" : "http://");
        if (!append_absolute(url, text, query))
            return false;
    }
    append_query(url, query, fragment, encoding);
    append_encoded(url, fragment, fragment + strlen(fragment), IN_FRAGMENT);
    return true;
}

static bool is_padding(char c) {
    return c != '\0' && (unsigned char)c <= ' ';
}

bool sg_url_resolve(GString *url, const char *reference, const char *base, const char *encoding) {
    while (is_padding(*reference))
        reference++;
    size_t length = strlen(reference);
    if (length == 0 || (!is_padding(reference[length - 1]) && !strpbrk(reference, "\t\n\r")))
        return resolve_clean(url, reference, base, encoding);

    while (is_padding(reference[length - 1]))
        length--;
    g_autofree char *clean = g_malloc0(length + 1);
    for (size_t i = 0, kept = 0; i < length; i++)
        if (!strchr("\t\n\r", reference[i]))
            clean[kept++] = reference[i];
    return resolve_clean(url, clean, base, encoding);
}

SgUrlParts sg_url_split(const char *url) {
    SgUrlParts parts;
    parts.credentials = url + strlen(url[4] == 's' ? "https://" : "http://");
    parts.path = strchrnul(parts.credentials, '/');
    const char *at_sign = memchr(parts.credentials, '@', (size_t)(parts.path - parts.credentials));
    parts.host = at_sign ? at_sign + 1 : parts.credentials;
    /* An imported label is not resolved, and may leave its bracket open. */
    parts.port = parts.host + (*parts.host == '[' ? strcspn(parts.host, "]/") : 0);
    while (parts.port < parts.path && *parts.port != ':')
        parts.port++;
    parts.query = parts.path + strcspn(parts.path, "?#");
    parts.fragment = strchrnul(parts.query, '#');
    return parts;
}

char *sg_url_origin(const char *url) {
    SgUrlParts parts = sg_url_split(url);
    return g_strdup_printf("%.*s%.*s", (int)(parts.credentials - url), url,
                           (int)(parts.path - parts.host), parts.host);
}

char *sg_url_host(const char *url) {
    SgUrlParts parts = sg_url_split(url);
    return g_strndup(parts.host, (size_t)(parts.port - parts.host));
}

char *sg_url_host_and_port(const char *url) {
    SgUrlParts parts = sg_url_split(url);
    return g_strndup(parts.host, (size_t)(parts.path - parts.host));
}

unsigned sg_url_port(const char *url) {
    SgUrlParts parts = sg_url_split(url);
    if (parts.port < parts.path)
        return (unsigned)strtoul(parts.port + 1, NULL, 10);
    return g_str_has_prefix(url, "https:") ? 443 : 80;
}

bool sg_url_has_origin(const char *url, const char *origin) {
    size_t length = strlen(origin);
    return strncmp(url, origin, length) == 0 && url[length] == '/';
}

const char *sg_without_www(const char *host) {
    return g_str_has_prefix(host, "www.") ? host + strlen("www.") : host;
}
