#include "app/web/request.h"

#include "base/error.h"
#include "base/located_error.h"
#include "base/option.h"

#include <string.h>
#include <unistd.h>

bool sg_web_blame_field(GError **error, const char *field) {
    return sg_error_locate(error, (SgErrorLocation){.field = field});
}

bool sg_web_fail_field(GError **error, const char *field, const char *message) {
    sg_fail(error, "%s", message);
    return sg_web_blame_field(error, field);
}

const char *sg_web_request_text(const SgWebRequest *request, const char *name) {
    const char *text = json_string_value(json_object_get(request->fields, name));
    return text && *text ? text : NULL;
}

const char *sg_web_request_require(const SgWebRequest *request, const char *name, GError **error) {
    const char *text = sg_web_request_text(request, name);
    if (!text)
        sg_web_fail_field(error, name, "this is needed");
    return text;
}

bool sg_web_request_count(const SgWebRequest *request, const char *name, uint32_t *number,
                          GError **error) {
    const char *text = sg_web_request_text(request, name);
    return !text || sg_count_option.parse(NULL, text, number, error) ||
           sg_web_blame_field(error, name);
}

void sg_reply_clear(SgReply *reply) {
    g_bytes_unref(reply->body);
    g_free(reply->policy);
    if (reply->fd >= 0)
        close(reply->fd);
    *reply = SG_REPLY_INIT;
}

bool sg_reply_json(SgReply *reply, json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    reply->type = "application/json";
    reply->body = g_bytes_new_take(text, strlen(text));
    return true;
}

bool sg_reply_done(SgReply *reply) {
    return sg_reply_json(reply, json_object());
}

json_t *sg_json_text(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}
