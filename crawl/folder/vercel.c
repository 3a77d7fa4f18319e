#include "crawl/folder/vercel.h"

/* The length of the group in parentheses at the start of `text`; 0 if there is none. */
static size_t group_length(const char *text) {
    unsigned depth = 0;
    for (const char *at = text; *text == '(' && *at; at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (*at == '(')
            depth++;
        else if (*at == ')' && --depth == 0)
            return (size_t)(at + 1 - text);
    }
    return 0;
}

/* Translates ":name", "(regex)" or ":name(regex)", with the slash or dot before it and the "?", "*"
 * or "+" after it. Returns what follows, or NULL if no such parameter is at `at`. */
static const char *append_parameter(GString *pattern, const char *at) {
    const char *separator = *at == '/' ? "/" : *at == '.' ? "\\." : "";
    at += *separator != '\0';
    size_t name_length = *at == ':' ? strspn(at + 1, SG_PLACEHOLDER_LETTERS) : 0;
    const char *group = name_length ? at + 1 + name_length : at;
    size_t length = group_length(group);
    if (name_length + length == 0)
        return NULL;
    g_autofree char *one = length ? g_strndup(group + 1, length - 2) : g_strdup("[^/]+?");
    char modifier = group[length];
    bool is_repeated = modifier == '*' || modifier == '+';
    bool is_optional = modifier == '*' || modifier == '?';
    g_string_append_printf(pattern, "(?:%s(", separator);
    if (name_length)
        g_string_append_printf(pattern, "?<%.*s>", (int)name_length, at + 1);
    g_string_append_printf(pattern, "(?:%s)", one);
    if (is_repeated)
        g_string_append_printf(pattern, "(?:%s(?:%s))*", separator, one);
    g_string_append(pattern, is_optional ? "))?" : "))");
    return group + length + (is_repeated || is_optional);
}

/* A source is in the syntax of path-to-regexp. NULL for its groups in braces. */
static char *pattern_of(const char *source, bool ignores_last_slash) {
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *at = source; *at && !(ignores_last_slash && g_str_equal(at, "/"));) {
        const char *next = append_parameter(pattern, at);
        if (!next && strchr("{(*", *at))
            return NULL;
        if (!next) {
            at += *at == '\\' && at[1];
            sg_pattern_append_literal(pattern, *at);
        }
        at = next ? next : at + 1;
    }
    return g_strconcat(pattern->str, ignores_last_slash ? "/?" : "", NULL);
}

static bool add_rule(SgHostConfig *config, const json_t *entry, unsigned status) {
    const char *source = json_string_value(json_object_get(entry, "source"));
    const char *target = json_string_value(json_object_get(entry, "destination"));
    if (!source || !target || json_object_get(entry, "has") || json_object_get(entry, "missing"))
        return false;
    g_autofree char *decoded = g_uri_unescape_string(source, NULL);
    source = decoded ? decoded : source;
    /* With `trailingSlash` the host first redirects the other spelling to the one of its rules. */
    g_autofree char *pattern = pattern_of(source, config->trailing_slash != SG_UNSTATED);
    g_autofree char *prefix = sg_pattern_prefix(source, ":(\\");
    SgHostRule rule = {.prefix = prefix,
                       .pattern = pattern,
                       .target = target,
                       .status = status,
                       .is_forced = status != 200};
    return pattern && sg_host_rules_add(config->rules, &rule);
}

static unsigned status_of(const json_t *redirect) {
    const json_t *status = json_object_get(redirect, "statusCode");
    if (status)
        return (unsigned)json_integer_value(status);
    return json_is_false(json_object_get(redirect, "permanent")) ? 307 : 308;
}

static SgStated stated(const json_t *value) {
    return json_is_true(value) ? SG_STATED_YES : json_is_false(value) ? SG_STATED_NO : SG_UNSTATED;
}

void sg_vercel_read_config(SgHostConfig *config, const json_t *root) {
    config->clean_urls = stated(json_object_get(root, "cleanUrls"));
    config->trailing_slash = stated(json_object_get(root, "trailingSlash"));
    const json_t *redirects = json_object_get(root, "redirects");
    for (size_t i = 0; i < json_array_size(redirects); i++) {
        const json_t *redirect = json_array_get(redirects, i);
        config->left_out += !add_rule(config, redirect, status_of(redirect));
    }
    const json_t *rewrites = json_object_get(root, "rewrites");
    for (size_t i = 0; i < json_array_size(rewrites); i++)
        config->left_out += !add_rule(config, json_array_get(rewrites, i), 200);
    config->left_out += (unsigned)json_array_size(json_object_get(root, "routes"));
}

const char *sg_vercel_output_folder(const json_t *root) {
    return json_string_value(json_object_get(root, "outputDirectory"));
}
