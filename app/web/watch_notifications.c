/* Editing where the monitor sends its events. */
#include "app/web/handlers.h"
#include "app/web/watch_config.h"
#include "base/error.h"

static const char *const plain_keys[] = {"email", "email-from", "notify", NULL};
static const char *const secret_keys[] = {"webhook", "slack", "discord",   "teams",
                                          "ntfy",    "smtp",  "smtp-user", NULL};

bool sg_web_get_notifications(SgWeb *web, const SgWebRequest *request, SgReply *reply,
                              GError **error) {
    (void)request;
    g_autoptr(SgWatchConfig) config = sg_web_watch_config(web->root, error);
    if (!config)
        return false;
    json_t *secrets = json_array();
    for (const char *const *key = secret_keys; *key; key++) {
        g_autofree char *value = sg_watch_config_get(config, NULL, *key);
        if (value)
            json_array_append_new(secrets, json_string(*key));
    }
    json_t *values = json_pack("{so}", "secrets", secrets);
    for (const char *const *key = plain_keys; *key; key++) {
        g_autofree char *value = sg_watch_config_get(config, NULL, *key);
        json_object_set_new(values, *key, sg_json_text(value));
    }
    return sg_reply_json(reply, values);
}

/* A browser may not have the server read its environment or a file, and send that somewhere. */
static bool check_value(const char *key, const char *value, GError **error) {
    if (!g_strv_contains(plain_keys, key) && !g_strv_contains(secret_keys, key))
        return sg_fail_usage(error, "the key '%s' cannot be set from a browser", key);
    return !g_regex_match_simple("^[\\s\"]*(env:|@)|[\\r\\n]", value, 0, 0) ||
           sg_web_fail_field(error, key, "type the value itself, on one line");
}

static bool check_mail(const SgWatchConfig *config, const SgWebRequest *request, GError **error) {
    bool has_recipients = sg_web_watch_will_set(config, NULL, request, "email");
    if (has_recipients != sg_web_watch_will_set(config, NULL, request, "smtp"))
        return sg_web_fail_field(error, has_recipients ? "smtp" : "email",
                                 "mail needs both recipients and a mail server");
    if (sg_web_request_text(request, "smtp") &&
        sg_web_watch_will_set(config, NULL, request, "smtp-user") &&
        !sg_web_request_text(request, "smtp-user"))
        return sg_web_fail_field(error, "smtp-user",
                                 "type it again, so that it goes to no server that it is not for");
    return true;
}

bool sg_web_save_notifications(SgWeb *web, const SgWebRequest *request, SgReply *reply,
                               GError **error) {
    g_autoptr(SgWatchConfig) config = sg_web_watch_config(web->root, error);
    if (!config || !check_mail(config, request, error))
        return false;
    g_autoptr(GArray) settings = g_array_new(FALSE, FALSE, sizeof(SgWatchSetting));
    const char *key;
    json_t *value;
    json_object_foreach(request->fields, key, value) {
        SgWatchSetting setting = {key, json_string_value(value)};
        if (!check_value(key, setting.value, error))
            return false;
        g_array_append_val(settings, setting);
    }
    return sg_watch_config_set_site(config->path, NULL, (SgWatchSetting *)settings->data,
                                    settings->len, error)
               ? sg_reply_done(reply)
               : sg_web_move_error_to_form(error);
}
