#include "app/web/messages.h"

#include "app/web/crawl_allowlist.h"
#include "app/web/request.h"
#include "app/web/served_folder.h"
#include "base/option_names.h"

#include <string.h>

static char *replace_each(const char *text, const char *pattern, GRegexEvalCallback replace) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(regex, text, -1, 0, 0, replace, NULL, NULL);
}

static gboolean write_label(const GMatchInfo *match, GString *result, void *data) {
    (void)data;
    g_autofree char *option = g_match_info_fetch(match, 1);
    const char *label = g_str_equal(option, "start") ? "Start page" : sg_web_option_label(option);
    g_string_append_printf(result, label ? "“%s”" : "`%s`", label ? label : option);
    return FALSE;
}

static gboolean write_nothing(const GMatchInfo *match, GString *result, void *data) {
    (void)match, (void)result, (void)data;
    return FALSE;
}

static gboolean write_name(const GMatchInfo *match, GString *result, void *data) {
    (void)data;
    g_autofree char *option = g_match_info_fetch(match, 1);
    g_string_append(result, option);
    return FALSE;
}

char *sg_web_option_labels(const char *text) {
    if (!strchr(text, '`'))
        return g_strdup(text);
    g_autofree char *labelled = replace_each(text, SG_OPTION_PATTERN, write_label);
    g_autofree char *without_advice = sg_without_option_advice(labelled);
    return replace_each(without_advice, SG_OPTION_PATTERN, write_name);
}

char *sg_web_message(const char *root, const char *text) {
    g_autofree char *escaped = g_regex_escape_string(root, -1);
    g_autofree char *folders = g_strconcat(
        escaped, "/(" SG_WEB_UPLOADS "/|\\S+?\\.h5\\" SG_WEB_SITE_FILES "/(\\w+/)?)?", NULL);
    g_autofree char *without_folders = replace_each(text, folders, write_nothing);
    return sg_web_option_labels(without_folders);
}

char *sg_web_stored_message(const char *text) {
    if (!text || !strstr(text, "--"))
        return text ? sg_web_option_labels(text) : NULL;
    g_autofree char *with_options = sg_flags_as_options(text);
    return sg_web_option_labels(with_options);
}

json_t *sg_web_notes(char *const *notes) {
    json_t *list = json_array();
    for (; notes && *notes; notes++) {
        g_autofree char *note = sg_web_option_labels(*notes);
        json_array_append_new(list, sg_json_text(note));
    }
    return list;
}
