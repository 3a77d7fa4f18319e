#include "crawl/folder/netlify.h"

#include "base/strv.h"
#include "page/url/url.h"

enum { DEFAULT_STATUS = 301 };

/* ":name" is one segment, and "*" all the rest. A slash at the end makes no difference. */
static char *pattern_of(const char *path) {
    GString *pattern = g_string_new(NULL);
    for (const char *at = path; *at && !g_str_equal(at, "/");) {
        size_t name_length =
            g_str_has_prefix(at, "/:") ? strspn(at + 2, SG_PLACEHOLDER_LETTERS) : 0;
        if (name_length > 0) {
            g_string_append_printf(pattern, "/(?<%.*s>[^/]+)", (int)name_length, at + 2);
            at += 2 + name_length;
        } else if (g_str_equal(at, "/*")) {
            return g_string_free(g_string_append(pattern, "(?:/(?<splat>.*))?"), FALSE);
        } else if (*at == '*') {
            g_string_append(pattern, "(?<splat>.*)");
            at++;
        } else {
            sg_pattern_append_literal(pattern, *at++);
        }
    }
    return g_string_free(g_string_append(pattern, "/?"), FALSE);
}

/* `rule` lacks only what `source` says. */
static bool add_rule(SgHostConfig *config, const char *source, SgHostRule rule) {
    if (!source || !rule.target)
        return false;
    g_autoptr(GString) url = g_string_new(NULL);
    g_autofree char *origin =
        sg_url_resolve(url, source, NULL, NULL) ? sg_url_origin(url->str) : NULL;
    const char *written = origin ? sg_url_split(url->str).path : source;
    g_autofree char *decoded = g_uri_unescape_string(written, NULL);
    g_autofree char *path = g_build_path("/", "/", decoded ? decoded : written, NULL);
    g_autofree char *prefix = sg_pattern_prefix(path, ":*");
    g_autofree char *pattern = pattern_of(path);
    /* A target is relative to the root, not to the source. */
    bool is_rooted = rule.target[0] == '/' || strstr(rule.target, "://");
    g_autofree char *target = g_strconcat(is_rooted ? "" : "/", rule.target, NULL);
    rule.origin = origin;
    rule.prefix = prefix;
    rule.pattern = pattern;
    rule.target = target;
    return sg_host_rules_add(config->rules, &rule);
}

/* SOURCE [NAME=VALUE...] TARGET [STATUS[!]], and perhaps conditions such as "Country=nz". */
static bool add_line(SgHostConfig *config, char **words) {
    g_auto(GStrv) query = NULL;
    char **word = words + 1;
    for (; *word && (*word)[strcspn(*word, "=/")] == '='; word++)
        sg_strv_take(&query, g_strdup(*word));
    SgHostRule rule = {.query = query, .target = *word, .status = DEFAULT_STATUS};
    if (*word && *++word) {
        char *end;
        guint64 status = g_ascii_strtoull(*word++, &end, 10);
        rule.status = (unsigned)MIN(status, UINT_MAX);
        rule.is_forced = *end == '!';
        if (end[rule.is_forced] || *word)
            return false;
    }
    return add_rule(config, words[0], rule);
}

void sg_netlify_read_redirects(SgHostConfig *config, const char *text) {
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = NULL;
        char *rest;
        for (char *word = strtok_r(*line, " \t\r", &rest); word && *word != '#';
             word = strtok_r(NULL, " \t\r", &rest))
            sg_strv_take(&words, g_strdup(word));
        config->left_out += words && !add_line(config, words);
    }
}

static bool add_table(SgHostConfig *config, const json_t *table) {
    g_auto(GStrv) query = NULL;
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(table, "query"), name, value) {
        if (!json_is_string(value))
            return false;
        sg_strv_take(&query, g_strconcat(name, "=", json_string_value(value), NULL));
    }
    const json_t *status = json_object_get(table, "status");
    SgHostRule rule = {
        .query = query,
        .target = json_string_value(json_object_get(table, "to")),
        .status = status ? (unsigned)json_integer_value(status) : DEFAULT_STATUS,
        .is_forced = json_is_true(json_object_get(table, "force")),
    };
    return json_object_size(json_object_get(table, "conditions")) == 0 &&
           add_rule(config, json_string_value(json_object_get(table, "from")), rule);
}

void sg_netlify_read_config(SgHostConfig *config, const json_t *root) {
    const json_t *tables = json_object_get(root, "redirects");
    for (size_t i = 0; i < json_array_size(tables); i++)
        config->left_out += !add_table(config, json_array_get(tables, i));
}

const char *sg_netlify_output_folder(const json_t *root) {
    return json_string_value(json_object_get(json_object_get(root, "build"), "publish"));
}
