/* The traffic data, the weight and the sections that the user gives a site. */
#include "app/web/handlers.h"
#include "app/web/site_files.h"
#include "graph/data/read.h"
#include "graph/url_filter.h"

#include <unistd.h>

static char *path_of(const SgWeb *web, const SgWebRequest *request, const char *name,
                     GError **error) {
    g_autofree char *store = sg_web_store_path(web->root, request, "store", error);
    return store ? sg_site_file_path(web->root, sg_web_request_text(request, "store"), NULL, name,
                                     error)
                 : NULL;
}

static bool save_or_remove(const char *path, const char *text, SgReply *reply, GError **error) {
    return (text && *text ? sg_save_text(path, text, error) : sg_remove_tree(path, error)) &&
           sg_reply_done(reply);
}

SgOutput *sg_web_open_data(const SgWeb *web, const SgWebRequest *request, GError **error) {
    g_autofree char *folder = path_of(web, request, SG_WEB_DATA, error);
    return folder ? sg_web_open_in_folder(folder, request, error) : NULL;
}

bool sg_web_upload_data(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    (void)web;
    if (!sg_output_commit(request->upload, error))
        return false;
    g_autoptr(SgDataFile) file = sg_data_file_read(request->upload->path, error);
    if (!file)
        unlink(request->upload->path);
    return file && sg_reply_done(reply);
}

bool sg_web_save_weight(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autofree char *path = path_of(web, request, SG_WEB_WEIGHT, error);
    return path && save_or_remove(path, sg_web_request_text(request, "weight"), reply, error);
}

bool sg_web_get_sections(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autofree char *path = path_of(web, request, SG_WEB_SECTIONS, error);
    bool exists = path && access(path, F_OK) == 0;
    g_autoptr(SgSectionRules) rules = exists ? sg_section_rules_read(path, error) : NULL;
    if (!path || (exists && !rules))
        return false;
    json_t *list = json_array();
    for (guint i = 0; rules && i < rules->names->len; i++)
        json_array_append_new(
            list, json_pack("{so so}", "name", sg_json_text(rules->names->pdata[i]), "pattern",
                            sg_json_text(g_regex_get_pattern(rules->patterns->pdata[i]))));
    return sg_reply_json(reply, list);
}

static bool append_section(GString *text, const SgWebRequest *request, const char *name_field,
                           const char *pattern_field, GError **error) {
    const char *name = sg_web_request_text(request, name_field);
    const char *pattern = sg_web_request_text(request, pattern_field);
    if (!name && !pattern)
        return true;
    if (!sg_web_request_require(request, name_field, error) ||
        !sg_web_request_require(request, pattern_field, error))
        return false;
    if (strpbrk(name, "\"\r\n") || strpbrk(pattern, "\"\r\n"))
        return sg_web_fail_field(error, strpbrk(name, "\"\r\n") ? name_field : pattern_field,
                                 "this cannot have a quotation mark or a line break");
    g_autoptr(GRegex) regex = sg_url_pattern_new(pattern, "this", error);
    g_string_append_printf(text, "\"%s\": \"%s\"\n", name, pattern);
    return regex || sg_web_blame_field(error, pattern_field);
}

bool sg_web_save_sections(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autofree char *path = path_of(web, request, SG_WEB_SECTIONS, error);
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned row = 0; path; row++) {
        g_autofree char *name = g_strdup_printf("name-%u", row);
        g_autofree char *pattern = g_strdup_printf("pattern-%u", row);
        if (!json_object_get(request->fields, name))
            return save_or_remove(path, text->str, reply, error);
        if (!append_section(text, request, name, pattern, error))
            break;
    }
    return false;
}
