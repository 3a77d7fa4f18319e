/* Editing the patterns of the watched sites. */
#include "app/monitor/config_edit.h"
#include "app/web/handlers.h"
#include "app/web/served_folder.h"
#include "app/web/watch_config.h"
#include "base/located_error.h"
#include "graph/text_file.h"
#include "search/pattern/patterns.h"

#include <unistd.h>

/* The new path of the patterns that the site's own section names, or [monitor] if `site` is NULL.
 */
static char *patterns_path(const SgWatchConfig *config, const char *site) {
    g_autofree char *written = sg_watch_config_get(config, site, "patterns");
    return written ? g_canonicalize_filename(written, config->folder) : NULL;
}

static char *read_patterns(const SgWatchConfig *config, const char *site, GError **error) {
    g_autofree char *path = patterns_path(config, site);
    g_auto(GStrv) lines = path && g_file_test(path, G_FILE_TEST_EXISTS) ? sg_read_lines(path, error)
                                                                        : g_new0(char *, 1);
    return lines ? g_strchomp(g_strjoinv("\n", lines)) : NULL;
}

bool sg_web_get_patterns(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autoptr(SgWatchConfig) config = sg_web_watch_config_for(web->root, request, error);
    g_autofree char *text =
        config ? read_patterns(config, sg_web_request_text(request, "site"), error) : NULL;
    return text && sg_reply_json(reply, json_pack("{ss}", "text", text));
}

static bool name_patterns(const SgWatchConfig *config, const char *site, const char *file,
                          GError **error) {
    return sg_watch_config_set_site(config->path, site, &(SgWatchSetting){"patterns", file}, 1,
                                    error);
}

/* An empty text removes the key `patterns` from the configuration. A file that a site would get
 * back by its name alone goes too. */
static bool save_patterns(const SgWatchConfig *config, const char *site, const char *text,
                          GError **error) {
    g_autofree char *path = patterns_path(config, site);
    if (!*text) {
        g_autofree char *usual = site ? sg_web_own_patterns_path(config, site) : NULL;
        bool is_removed = name_patterns(config, site, NULL, error);
        if (is_removed && path && g_strcmp0(path, usual) == 0)
            unlink(path);
        return is_removed;
    }
    g_autofree char *preferred = g_strconcat("patterns", site ? "-" : NULL, site, NULL);
    g_autofree char *new_name = path ? NULL : sg_web_unused_name(config->folder, preferred, ".txt");
    if (new_name)
        path = g_build_filename(config->folder, new_name, NULL);
    g_autoptr(SgOutput) output = sg_output_open(path, error);
    if (output)
        fprintf(output->stream, "%s\n", text);
    return output && sg_output_commit(output, error) &&
           (!new_name || name_patterns(config, site, new_name, error));
}

/* An error of the text as a whole is shown at its start. */
static json_t *describe_fault(const GError *fault) {
    const SgErrorLocation *location = sg_error_location(fault);
    SgErrorLocation at = location ? *location : (SgErrorLocation){1, 1, .cause = fault->message};
    return json_pack("{s{si si so}}", "fault", "line", (int)at.line, "column", (int)at.column,
                     "message", sg_json_text(at.cause));
}

bool sg_web_check_patterns(SgWeb *web, const SgWebRequest *request, SgReply *reply,
                           GError **error) {
    g_autoptr(SgWatchConfig) config = sg_web_watch_config_for(web->root, request, error);
    if (!config)
        return false;
    const char *given = sg_web_request_text(request, "text");
    g_autofree char *text = g_strchomp(g_strdup(given ? given : ""));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GError) fault = NULL;
    g_autoptr(SgPatterns) patterns =
        *text ? sg_patterns_parse((const char *const *)lines, "the text", &fault) : NULL;
    if (fault)
        return sg_reply_json(reply, describe_fault(fault));
    const char *site = sg_web_request_text(request, "site");
    const char *loaded = json_string_value(json_object_get(request->fields, "loaded"));
    g_autofree char *saved = read_patterns(config, site, error);
    if (!saved)
        return false;
    if (sg_web_request_text(request, "save")) {
        if (loaded && !g_str_equal(loaded, saved) && !g_str_equal(text, saved))
            return sg_reply_json(reply, json_pack("{ss}", "newer", saved));
        if (!save_patterns(config, site, text, error))
            return false;
    }
    return sg_reply_json(reply, json_pack("{si ss}", "count",
                                          patterns ? (int)patterns->items->len : 0, "text", text));
}
