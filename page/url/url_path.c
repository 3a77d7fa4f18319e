#include "page/url/url_path.h"

#include "page/strings.h"
#include "page/url/url.h"

#include <string.h>

enum { LONGEST_EXTENSION = 5 };

static const char *decode_in_place(char *text) {
    char *kept = strchr(text, '%');
    if (!kept)
        return text;
    for (const char *at = kept; *at;) {
        int byte = sg_url_unescape(at);
        *kept++ = (char)(byte > 0 ? byte : *at);
        at += byte > 0 ? 3 : 1;
    }
    *kept = '\0';
    return text;
}

static void split_query(SgUrlPath *parts, char *query) {
    char *rest = NULL;
    for (char *name = strtok_r(query, "&;", &rest);
         name && parts->parameter_count < SG_MOST_PATH_PARTS; name = strtok_r(NULL, "&;", &rest)) {
        char *value = strchrnul(name, '=');
        if (*value)
            *value++ = '\0';
        parts->parameters[parts->parameter_count++] =
            (SgParameter){decode_in_place(name), decode_in_place(value)};
    }
}

void sg_url_path_init(SgUrlPath *parts, const char *path) {
    parts->memory = g_strdup(path);
    parts->segment_count = parts->parameter_count = 0;
    char *route = strchr(parts->memory, '#');
    if (route) /* Its segments go on from those of the document. */
        memset(route, '/', strspn(route, "#!"));
    char *query = strchr(parts->memory, '?');
    if (query) {
        *query = '\0';
        split_query(parts, query + 1);
    }
    parts->ends_in_slash = g_str_has_suffix(parts->memory, "/");
    char *rest = NULL;
    for (char *segment = strtok_r(parts->memory, "/", &rest);
         segment && parts->segment_count < SG_MOST_PATH_PARTS; segment = strtok_r(NULL, "/", &rest))
        parts->segments[parts->segment_count++] = decode_in_place(segment);
}

void sg_url_path_clear(SgUrlPath *parts) {
    g_free(parts->memory);
}

const char *sg_url_path_from_end(const SgUrlPath *parts, unsigned places) {
    return places < parts->segment_count ? parts->segments[parts->segment_count - 1 - places] : "";
}

static const char *extension_of(const char *segment) {
    const char *dot = strrchr(segment, '.');
    return dot && g_ascii_isalpha(dot[1]) && strlen(dot + 1) <= LONGEST_EXTENSION ? dot + 1 : NULL;
}

bool sg_segment_is_script(const char *segment) {
    const char *extension = extension_of(segment);
    return extension && sg_list_has_word("php asp aspx ashx jsp cgi cfm pl do", extension);
}

bool sg_segment_is_file(const char *segment) {
    return extension_of(segment) && !sg_segment_is_script(segment);
}

bool sg_path_may_be_page(const char *path) {
    g_auto(SgUrlPath) parts;
    sg_url_path_init(&parts, path);
    const char *name = sg_url_path_from_end(&parts, 0);
    return !sg_segment_is_file(name) || strcasestr(extension_of(name), "htm");
}

bool sg_is_number(const char *text) {
    return *text && text[strspn(text, "0123456789")] == '\0';
}
