#include "app/monitor/ini.h"

#include "base/error.h"

#include <string.h>

static void line_clear(void *data) {
    SgIniLine *line = data;
    g_free(line->text);
    g_free(line->section);
    g_free(line->key);
    g_free(line->value);
}

static bool is_space_at(const char *at) {
    return g_unichar_isspace(g_utf8_get_char(at));
}

/* No-break spaces come along when lines are pasted from a web page. */
static char *trimmed(const char *start, const char *end) {
    while (start < end && is_space_at(start))
        start = g_utf8_next_char(start);
    while (end > start && is_space_at(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    return g_strndup(start, (size_t)(end - start));
}

/* A "#" begins a comment at the start of a word, unless it stands between quotes. In a query
 * it must be the whole word. */
static const char *find_comment(const char *text, bool is_query) {
    const char *content_end = text;
    const char *at = text;
    for (; *at; at = g_utf8_next_char(at)) {
        bool begins_word = at == text || at != content_end;
        bool is_mark = *at == '#' && !(is_query && g_ascii_isalpha(at[1]));
        if ((is_mark && begins_word) || (*at == ';' && content_end == text))
            return content_end;
        if ((*at == '"' || *at == '\'') && (begins_word || at[-1] == '=') && strchr(at + 1, *at))
            at = strchr(at + 1, *at);
        if (!is_space_at(at))
            content_end = g_utf8_next_char(at);
    }
    return at;
}

static char *unquoted(const char *value) {
    const char *closing = *value == '"' ? strchr(value + 1, '"') : NULL;
    return closing && !closing[1] ? g_strndup(value + 1, (size_t)(closing - value - 1))
                                  : g_strdup(value);
}

static bool is_query_line(const char *section, const char *text) {
    return g_str_has_prefix(section, "topic ") &&
           g_regex_match_simple("^[\\s-]*query\\s*=", text, G_REGEX_CASELESS, 0);
}

static bool read_heading(SgIniLine *line, const char *content, GError **error) {
    if (!g_str_has_suffix(content, "]"))
        return sg_fail(error, "expected ']' at the end of the heading");
    g_autofree char *inner = trimmed(content + 1, strrchr(content, ']'));
    const char *gap = inner;
    while (*gap && !is_space_at(gap))
        gap = g_utf8_next_char(gap);
    g_autofree char *kind = g_ascii_strdown(inner, gap - inner);
    g_autofree char *quoted = trimmed(gap, strchr(gap, '\0'));
    g_autofree char *name = unquoted(quoted);
    line->section = g_strconcat(kind, *name ? " " : "", name, NULL);
    return true;
}

static bool read_line(SgIniLine *line, GError **error) {
    line->comment = find_comment(line->text, line->is_query);
    g_autofree char *content = trimmed(line->text, line->comment);
    if (!*content)
        return true;
    if (*content == '[')
        return read_heading(line, content, error);
    const char *equals = content + strcspn(content, "=:");
    if (*equals != '=' || equals == content)
        return sg_fail(error, "expected 'key = value', or a heading such as [site NAME]");
    g_autofree char *key = trimmed(content, equals);
    line->key = g_strdelimit(g_ascii_strdown(key + strspn(key, "-"), -1), "_ ", '-');
    line->value = trimmed(equals + 1, strchr(equals, '\0'));
    return true;
}

GArray *sg_ini_parse(char **lines, const char *path, GError **error) {
    g_autoptr(GArray) ini = g_array_new(FALSE, FALSE, sizeof(SgIniLine));
    g_array_set_clear_func(ini, line_clear);
    for (const char *section = ""; *lines; lines++) {
        SgIniLine line = {.text = g_strdup(*lines), .is_query = is_query_line(section, *lines)};
        bool is_read = read_line(&line, error);
        g_array_append_val(ini, line);
        section = line.section ? line.section : section;
        if (!is_read) {
            g_prefix_error(error, "%s:%u: ", path, ini->len);
            return NULL;
        }
    }
    return g_steal_pointer(&ini);
}

char *sg_ini_value(const SgIniLine *line) {
    return line->is_query ? g_strdup(line->value) : unquoted(line->value);
}

char *sg_ini_format(const char *section, const char *key, const char *value) {
    g_autofree char *plain = g_strdup_printf("%s = %s", key, value);
    return !is_query_line(section, plain) && *find_comment(plain, false)
               ? g_strdup_printf("%s = \"%s\"", key, value)
               : g_steal_pointer(&plain);
}
