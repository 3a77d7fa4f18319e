#include "crawl/folder/toml.h"

#include "base/error.h"

#include <stdint.h>
#include <string.h>

enum { DEEPEST_NESTING = 32 };

/* Each function reads on from `*at`, and returns NULL or false where the text is wrong. */

static bool accept(const char **at, const char *token) {
    *at += strspn(*at, " \t");
    bool is_there = strncmp(*at, token, strlen(token)) == 0;
    *at += is_there ? strlen(token) : 0;
    return is_there;
}

static void skip_blank_lines(const char **at) {
    for (*at += strspn(*at, " \t\r\n"); **at == '#'; *at += strspn(*at, " \t\r\n"))
        *at += strcspn(*at, "\n");
}

static bool read_code_point(const char **at, size_t digits, GString *text) {
    if (strspn(*at, "0123456789abcdefABCDEF") < digits)
        return false;
    gunichar code = 0;
    for (size_t i = 0; i < digits; i++)
        code = code << 4 | (gunichar)g_ascii_xdigit_value(*(*at)++);
    return code && g_unichar_validate(code) && g_string_append_unichar(text, code);
}

/* What follows a backslash. */
static bool read_escape(const char **at, GString *text) {
    static const char letters[] = "btnfr\"\\";
    static const char meanings[] = "\b\t\n\f\r\"\\";
    if (g_ascii_isspace(**at)) {
        *at += strspn(*at, " \t\r\n");
        return true;
    }
    if (accept(at, "u"))
        return read_code_point(at, 4, text);
    if (accept(at, "U"))
        return read_code_point(at, 8, text);
    const char *letter = **at ? strchr(letters, *(*at)++) : NULL;
    return letter && g_string_append_c(text, meanings[letter - letters]);
}

static char *read_string(const char **at) {
    const char quote[] = {**at, '\0'};
    size_t quotes = strspn(*at, quote) >= 3 ? 3 : 1;
    bool is_multiline = quotes == 3;
    *at += quotes;
    if (is_multiline)
        *at += g_str_has_prefix(*at, "\r\n") ? 2 : **at == '\n';
    g_autoptr(GString) text = g_string_new(NULL);
    /* A multi-line string may end in quotes of its own. */
    while (is_multiline ? strspn(*at, quote) != quotes : **at != *quote) {
        if (!**at || (**at == '\n' && !is_multiline))
            return NULL;
        char next = *(*at)++;
        if (next != '\\' || *quote == '\'')
            g_string_append_c(text, next);
        else if (!read_escape(at, text))
            return NULL;
    }
    *at += quotes;
    return g_strdup(text->str);
}

static char *read_key(const char **at) {
    *at += strspn(*at, " \t");
    if (**at == '"' || **at == '\'')
        return read_string(at);
    size_t length = strspn(*at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-");
    *at += length;
    return length ? g_strndup(*at - length, length) : NULL;
}

/* The table under `key`, which is made if need be; of an array of tables, the last. */
static json_t *enter(json_t *table, const char *key) {
    if (!json_object_get(table, key))
        json_object_set_new(table, key, json_object());
    json_t *child = json_object_get(table, key);
    if (json_is_array(child))
        child = json_array_get(child, json_array_size(child) - 1);
    return json_is_object(child) ? child : NULL;
}

/* Reads "a.b.c", moves `table` down to a.b, and returns "c". */
static char *read_dotted_key(const char **at, json_t **table) {
    for (unsigned depth = 0; *table && depth < DEEPEST_NESTING; depth++) {
        g_autofree char *key = read_key(at);
        if (!key || !accept(at, "."))
            return g_steal_pointer(&key);
        *table = enter(*table, key);
    }
    return NULL;
}

static json_t *read_scalar(const char **at) {
    size_t length = strcspn(*at, ",]}#\r\n");
    g_autofree char *word = g_strchomp(g_strndup(*at, length));
    *at += length;
    int64_t number;
    if (g_str_equal(word, "true") || g_str_equal(word, "false"))
        return json_boolean(*word == 't');
    if (g_ascii_string_to_signed(word, 10, INT64_MIN, INT64_MAX, &number, NULL))
        return json_integer(number);
    bool is_number_or_date = strspn(word, G_CSET_DIGITS "+-") > 0 || g_str_equal(word, "inf") ||
                             g_str_equal(word, "nan");
    return is_number_or_date ? json_null() : NULL;
}

static json_t *read_value(const char **at, unsigned depth);

static bool read_pair(const char **at, json_t *table, unsigned depth) {
    g_autofree char *key = read_dotted_key(at, &table);
    return key && accept(at, "=") && json_object_set_new(table, key, read_value(at, depth)) == 0;
}

/* Fills an array or an inline table, and returns it. */
static json_t *read_items(const char **at, json_t *container, const char *end, unsigned depth) {
    json_auto_t *items = container;
    do {
        skip_blank_lines(at);
        if (**at == *end)
            break;
        if (json_is_array(items) ? json_array_append_new(items, read_value(at, depth)) != 0
                                 : !read_pair(at, items, depth))
            return NULL;
        skip_blank_lines(at);
    } while (accept(at, ","));
    return accept(at, end) ? json_incref(items) : NULL;
}

static json_t *read_value(const char **at, unsigned depth) {
    if (depth == DEEPEST_NESTING)
        return NULL;
    if (accept(at, "["))
        return read_items(at, json_array(), "]", depth + 1);
    if (accept(at, "{"))
        return read_items(at, json_object(), "}", depth + 1);
    if (**at != '"' && **at != '\'')
        return read_scalar(at);
    g_autofree char *text = read_string(at);
    return json_string(text);
}

/* What follows "[" or "[[". Returns the table that the next lines fill. */
static json_t *read_header(const char **at, json_t *table) {
    bool is_array = accept(at, "[");
    g_autofree char *key = read_dotted_key(at, &table);
    if (!key || !accept(at, is_array ? "]]" : "]"))
        return NULL;
    if (is_array && !json_object_get(table, key))
        json_object_set_new(table, key, json_array());
    if (is_array && json_array_append_new(json_object_get(table, key), json_object()) != 0)
        return NULL;
    return enter(table, key);
}

static bool read_line(const char **at, json_t *root, json_t **table) {
    bool is_read =
        accept(at, "[") ? (*table = read_header(at, root)) != NULL : read_pair(at, *table, 0);
    *at += is_read ? strspn(*at, " \t\r") : 0;
    return is_read && strchr("#\n", **at);
}

json_t *sg_toml_parse(const char *text, GError **error) {
    json_auto_t *root = json_object();
    json_t *table = root;
    const char *at = text;
    for (skip_blank_lines(&at); *at; skip_blank_lines(&at)) {
        if (read_line(&at, root, &table))
            continue;
        unsigned line = 1;
        for (; text < at; text++)
            line += *text == '\n';
        sg_fail(error, "line %u is not valid TOML", line);
        return NULL;
    }
    return json_incref(root);
}
