#include "app/monitor/config_edit.h"

#include "base/error.h"
#include "base/output.h"
#include "graph/text_file.h"

#include <string.h>

/* A file being changed. Its output is opened first, since that locks the file against other edits.
 */
typedef struct {
    const char *path;
    SgOutput *output;
    GPtrArray *lines; /* NULL-terminated. */
    char *section;
    bool has_crlf;
} Edit;

/* From a heading to just past its last key. Comments after that belong to what follows. */
typedef struct {
    unsigned start;
    unsigned end;
} Span;

static void edit_clear(Edit *edit) {
    sg_output_free(edit->output);
    g_ptr_array_unref(edit->lines);
    g_free(edit->section);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Edit, edit_clear)

/* That of the topic with this name, if there is one. */
static char *section_of(const GArray *ini, const char *name, bool is_topic) {
    if (!name)
        return g_strdup("monitor");
    g_autofree char *topic = g_strconcat("topic ", name, NULL);
    for (size_t i = 0; i < ini->len; i++)
        is_topic |= g_strcmp0(sg_ini_at(ini, i)->section, topic) == 0;
    return is_topic ? g_steal_pointer(&topic) : g_strconcat("site ", name, NULL);
}

static Span find_section(const GArray *ini, const char *section) {
    unsigned start = 0;
    while (start < ini->len && g_strcmp0(sg_ini_at(ini, start)->section, section) != 0)
        start++;
    Span span = {start, MIN(start + 1, ini->len)};
    for (unsigned i = span.end; i < ini->len && !sg_ini_at(ini, i)->section; i++)
        span.end = sg_ini_at(ini, i)->key ? i + 1 : span.end;
    return span;
}

static GArray *edit_parse(const Edit *edit, GError **error) {
    return sg_ini_parse((char **)edit->lines->pdata, edit->path, error);
}

static bool edit_open(Edit *edit, const char *path, const char *name, bool is_topic,
                      GError **error) {
    *edit = (Edit){path, sg_output_open(path, error), g_ptr_array_new_with_free_func(g_free), NULL,
                   false};
    g_autofree char *bytes = NULL;
    g_autofree char **lines = NULL;
    if (!edit->output ||
        (g_file_test(path, G_FILE_TEST_EXISTS) && !(lines = sg_read_lines(path, error))))
        return false;
    edit->has_crlf = g_file_get_contents(path, &bytes, NULL, NULL) && strstr(bytes, "\r\n");
    for (char **line = lines; line && *line; line++)
        g_ptr_array_add(edit->lines, *line);
    g_ptr_array_add(edit->lines, NULL);
    g_autoptr(GArray) ini = edit_parse(edit, error);
    edit->section = ini ? section_of(ini, name, is_topic) : NULL;
    return ini;
}

static bool edit_commit(const Edit *edit, GError **error) {
    char **lines = (char **)edit->lines->pdata;
    g_autoptr(SgWatchConfig) checked = sg_watch_config_parse(lines, edit->path, error);
    if (!checked)
        return false;
    for (; *lines; lines++)
        fprintf(edit->output->stream, "%s%s", *lines, edit->has_crlf ? "\r\n" : "\n");
    return sg_output_commit(edit->output, error);
}

static bool ensure_section(Edit *edit, GError **error) {
    g_autoptr(GArray) ini = edit_parse(edit, error);
    if (!ini || find_section(ini, edit->section).start < ini->len)
        return ini;
    g_ptr_array_insert(edit->lines, (int)ini->len, g_strdup_printf("[%s]", edit->section));
    if (ini->len > 0 && *sg_ini_at(ini, ini->len - 1)->text)
        g_ptr_array_insert(edit->lines, (int)ini->len, g_strdup(""));
    return true;
}

/* The next line of the value that is not blank, as a new "key = value"; NULL after the last. */
static char *next_entry(const Edit *edit, const char *key, char ***values) {
    while (**values && !*g_strstrip(**values))
        ++*values;
    return **values ? sg_ini_format(edit->section, key, *(*values)++) : NULL;
}

/* The key's lines are rewritten in place. Those left over keep only their comment. */
static bool set_key(Edit *edit, const SgWatchSetting *setting, GError **error) {
    const char *value = setting->value ? setting->value : "";
    if (!g_regex_match_simple("^[a-z-]+\\z", setting->key, G_REGEX_RAW, 0) ||
        !g_utf8_validate(value, -1, NULL))
        return sg_fail_usage(error, "a key is lower-case letters and dashes, and a value is UTF-8");
    g_autoptr(GArray) ini = edit_parse(edit, error);
    if (!ini)
        return false;
    g_auto(GStrv) values = g_strsplit_set(value, "\r\n", -1);
    char **left = values;
    Span span = find_section(ini, edit->section);
    unsigned at = span.start;
    for (unsigned i = span.start; i < span.end; i++, at++) {
        const SgIniLine *line = sg_ini_at(ini, i);
        if (g_strcmp0(line->key, setting->key) != 0)
            continue;
        g_autofree char *entry = next_entry(edit, setting->key, &left);
        g_ptr_array_remove_index(edit->lines, at);
        if (entry || *line->comment)
            g_ptr_array_insert(edit->lines, (int)at,
                               entry ? g_strconcat(entry, line->comment, NULL)
                                     : g_strchug(g_strdup(line->comment)));
        else
            at--;
    }
    for (char *entry; (entry = next_entry(edit, setting->key, &left));)
        g_ptr_array_insert(edit->lines, (int)at++, entry);
    return true;
}

static bool set_keys(const char *path, const char *name, bool is_topic,
                     const SgWatchSetting *settings, size_t count, GError **error) {
    if (name && !sg_watch_check_name(name, error))
        return false;
    g_auto(Edit) edit = {0};
    bool is_valid = edit_open(&edit, path, name, is_topic, error) && ensure_section(&edit, error);
    for (size_t i = 0; is_valid && i < count; i++)
        is_valid = set_key(&edit, &settings[i], error);
    return is_valid && edit_commit(&edit, error);
}

bool sg_watch_config_set_site(const char *path, const char *name, const SgWatchSetting *settings,
                              size_t count, GError **error) {
    return set_keys(path, name, false, settings, count, error);
}

bool sg_watch_config_set_topic(const char *path, const char *name, const SgWatchSetting *settings,
                               size_t count, GError **error) {
    return set_keys(path, name, true, settings, count, error);
}

bool sg_watch_config_remove_site(const char *path, const char *name, GError **error) {
    g_auto(Edit) edit = {0};
    g_autoptr(GArray) ini =
        edit_open(&edit, path, name, false, error) ? edit_parse(&edit, error) : NULL;
    if (!ini)
        return false;
    Span span = find_section(ini, edit.section);
    if (span.start == span.end)
        return sg_fail_usage(error, "%s has no [%s]", path, edit.section);
    span.start -= span.start > 0 && !*sg_ini_at(ini, span.start - 1)->text;
    g_ptr_array_remove_range(edit.lines, span.start, span.end - span.start);
    return edit_commit(&edit, error);
}

char *sg_watch_config_get(const SgWatchConfig *config, const char *name, const char *key) {
    g_autofree char *section = section_of(config->ini, name, false);
    Span span = find_section(config->ini, section);
    GString *values = g_string_new(NULL);
    for (unsigned i = span.start; i < span.end; i++) {
        const SgIniLine *line = sg_ini_at(config->ini, i);
        if (g_strcmp0(line->key, key) != 0)
            continue;
        g_autofree char *value = sg_ini_value(line);
        g_string_append_printf(values, "%s%s", values->len > 0 ? "\n" : "", value);
    }
    return g_string_free(values, values->len == 0);
}
