#include "crawl/fetch/folder.h"

#include "crawl/decompress.h"
#include "crawl/folder/base_url.h"
#include "crawl/folder/config_files.h"
#include "crawl/folder/empty_pages.h"
#include "crawl/folder/media_type.h"
#include "crawl/folder/url_style.h"
#include "page/strings.h"

#include <errno.h>

struct SgFolder {
    SgFiles files;
    char *base_url;
    const char *base_path;
    char *site_name;
    SgHostConfig config;
    SgUrlStyle style;
    const char *fallback; /* A file's name, or NULL. */
    GPtrArray *notices;
};

static char *infer_base_url(SgFolder *folder, const GArray *sample) {
    const char *source = NULL;
    char *base_url = sg_infer_base_url(&folder->files, sample, &source);
    if (!base_url)
        return g_strdup(SG_MADE_UP_ORIGIN "/");
    g_ptr_array_add(folder->notices,
                    g_strdup_printf("the folder is published at %s, going by %s; `base-url` names "
                                    "another address",
                                    sg_public_url(base_url), source));
    return base_url;
}

SgFolder *sg_folder_open(const char *path, const char *base_url, GError **error) {
    SgFiles files;
    if (!sg_files_open(&files, path, error))
        return NULL;
    sg_files_list_pages(&files);
    SgFolder *folder = g_new(SgFolder, 1);
    *folder = (SgFolder){.files = files, .notices = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GArray) sample = sg_sample_pages(&files);
    folder->base_url = base_url
                           ? g_strconcat(base_url, g_str_has_suffix(base_url, "/") ? "" : "/", NULL)
                           : infer_base_url(folder, sample);
    folder->base_path = sg_url_split(folder->base_url).path;
    if (sample->len > 0)
        folder->site_name = g_strdup(g_array_index(sample, SgSampledPage, 0).site_name);
    folder->config = sg_read_config_files(&files, folder->notices);
    folder->style = sg_infer_url_style(&files, sample, folder->base_url, &folder->config);
    folder->fallback = sg_find_fallback(&files);
    if (folder->fallback)
        g_ptr_array_add(folder->notices,
                        g_strdup_printf("%s is the shell of an application, so it is served for "
                                        "every page that has no file",
                                        folder->fallback));
    return folder;
}

void sg_folder_free(SgFolder *folder) {
    if (!folder)
        return;
    sg_files_clear(&folder->files);
    g_free(folder->base_url);
    g_free(folder->site_name);
    sg_host_rules_free(folder->config.rules);
    g_ptr_array_unref(folder->notices);
    g_free(folder);
}

const char *sg_folder_base_url(const SgFolder *folder) {
    return folder->base_url;
}

const char *sg_folder_site_name(const SgFolder *folder) {
    return folder->site_name;
}

const GPtrArray *sg_folder_notices(const SgFolder *folder) {
    return folder->notices;
}

bool sg_folder_has_fallback(const SgFolder *folder) {
    return folder->fallback || sg_host_rules_have_catch_all(folder->config.rules);
}

/* Whether `path` is "/repo" for the base "/repo/". */
static bool is_base_without_slash(const SgFolder *folder, const char *path) {
    size_t length = strlen(folder->base_path) - 1;
    return strncmp(path, folder->base_path, length) == 0 && strchr("?#", path[length]);
}

bool sg_folder_covers(const SgFolder *folder, const char *path) {
    return g_str_has_prefix(path, folder->base_path) || is_base_without_slash(folder, path) ||
           sg_url_has_origin(folder->base_url, SG_MADE_UP_ORIGIN);
}

/* What follows `base_path` in the path of `url`, decoded and new. NULL if it can name no file. */
static char *path_under(const char *base_path, const char *url) {
    SgUrlParts parts = sg_url_split(url);
    return g_str_has_prefix(parts.path, base_path)
               ? g_uri_unescape_segment(parts.path + strlen(base_path), parts.query, "/")
               : NULL;
}

static char *find_file(const SgFolder *folder, const char *path) {
    if (!path)
        return NULL;
    g_autofree char *file = sg_files_find(&folder->files, path);
    bool has_slash = g_str_has_suffix(path, "/");
    if (file && !has_slash && *path && folder->config.clean_urls == SG_STATED_NO)
        return g_str_equal(file, path) ? g_steal_pointer(&file) : NULL;
    bool is_usual_spelling =
        has_slash ? g_str_equal(folder->style.page_ending, "/") : folder->style.omits_index_slash;
    return file || !is_usual_spelling ? g_steal_pointer(&file)
                                      : sg_files_find_other_spelling(&folder->files, path);
}

static char *file_of(const SgFolder *folder, const char *url) {
    g_autofree char *path = path_under(folder->base_path, url);
    return find_file(folder, path);
}

/* Whether the last segment of a path, from `name` to `end`, shows that it is spelled as usual. That
 * is so for most links, which then need no look at the disk. */
static bool has_usual_ending(const SgFolder *folder, const char *name, const char *end) {
    const SgUrlStyle *style = &folder->style;
    size_t length = (size_t)(end - name);
    if (length == 0)
        return !style->omits_index_slash;
    if (g_str_has_prefix(name, "index") && strchr(".?#", name[strlen("index")]))
        return false;
    bool has_extension = length > strlen(".html") && strncmp(end - 5, ".html", 5) == 0;
    return g_str_equal(style->page_ending, has_extension ? ".html" : "");
}

/* The usual URL of an HTML file, with `query`, as a new string. `url` is another one of it. */
static char *usual_url(const SgFolder *folder, const char *url, const char *file) {
    const char *query = sg_url_split(url).query;
    GString *usual = g_string_new_len(url, query - url);
    const char *slash = strrchr(file, '/');
    const char *name = slash ? slash + 1 : file;
    bool is_index = g_str_has_prefix(name, "index.") && !strchr(name + strlen("index."), '.');
    bool has_slash = g_str_has_suffix(usual->str, "/");
    if (is_index) {
        size_t directory_length = (size_t)(strrchr(usual->str, '/') + 1 - usual->str);
        if (g_str_has_prefix(usual->str + directory_length, "index"))
            g_string_truncate(usual, directory_length);
        if (slash && folder->style.omits_index_slash && g_str_has_suffix(usual->str, "/"))
            g_string_truncate(usual, usual->len - 1);
    } else if (g_str_has_suffix(name, ".html")) {
        size_t ending = has_slash ? 1 : g_str_has_suffix(usual->str, ".html") ? strlen(".html") : 0;
        g_string_append(g_string_truncate(usual, usual->len - ending), folder->style.page_ending);
    }
    return g_string_free(g_string_append(usual, query), FALSE);
}

/* A new URL for the same file in the usual spelling; NULL if `url` has that, or names no file. */
static char *respell(const SgFolder *folder, const char *url) {
    size_t end = strcspn(url, "?#");
    if (has_usual_ending(folder, (const char *)memrchr(url, '/', end) + 1, url + end))
        return NULL;
    g_autofree char *file = file_of(folder, url);
    g_autofree char *usual = file ? usual_url(folder, url, file) : NULL;
    g_autofree char *usual_file = usual && !g_str_equal(usual, url) ? file_of(folder, usual) : NULL;
    return usual_file && g_str_equal(file, usual_file) ? g_steal_pointer(&usual) : NULL;
}

char *sg_folder_url(const SgFolder *folder, const char *file) {
    g_autofree char *escaped = g_uri_escape_string(file, SG_UNESCAPED_IN_PATH, FALSE);
    g_autofree char *url = g_strconcat(folder->base_url, escaped, NULL);
    char *usual = respell(folder, url);
    return usual ? usual : g_steal_pointer(&url);
}

static bool has_forced_rule(const SgFolder *folder, const char *url) {
    unsigned status;
    g_autofree char *target = sg_host_rules_apply(folder->config.rules, url, true, &status);
    return target;
}

void sg_folder_fold(const SgFolder *folder, GString *url) {
    g_autofree char *usual = respell(folder, url->str);
    /* Such a rule may lead from one spelling to the other. */
    if (usual && !has_forced_rule(folder, url->str) && !has_forced_rule(folder, usual))
        g_string_assign(url, usual);
}

/* What the host does with a request. At most one of the strings is set. */
typedef struct {
    unsigned status;
    char *file;
    char *location;
    char *refusal; /* Why the folder cannot tell. */
} Route;

static void route_clear(Route *route) {
    g_free(route->file);
    g_free(route->location);
    g_free(route->refusal);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Route, route_clear)

static Route route_by_rule(const SgFolder *folder, const char *url, const char *target,
                           unsigned status) {
    if (status / 100 == 3)
        return (Route){status, .location = g_strdup(target)};
    if (status >= 400)
        return (Route){.status = status};
    g_autofree char *origin = sg_url_origin(url);
    const char *target_path = sg_url_split(target).path;
    if (!sg_url_has_origin(target, origin) || g_str_has_prefix(target_path, "/.netlify/"))
        return (Route){.refusal = g_strdup("a rule passes it on to a server or a function")};
    bool is_under_base = g_str_has_prefix(target_path, folder->base_path);
    g_autofree char *path = path_under(is_under_base ? folder->base_path : "/", target);
    char *file = path ? sg_files_find(&folder->files, path) : NULL;
    if (path && !file)
        file = sg_files_find_other_spelling(&folder->files, path);
    return (Route){file ? status : 404, .file = file};
}

/* The redirect that adds the last slash, or takes it away. */
static Route route_to_other_spelling(const char *url) {
    const char *query = sg_url_split(url).query;
    bool has_slash = query[-1] == '/';
    return (Route){301, .location = g_strdup_printf("%.*s%s%s", (int)(query - url) - has_slash, url,
                                                    has_slash ? "" : "/", query)};
}

/* Another site may answer there. But a path that the folder has is a link that forgot the base. */
static Route route_outside_base(const SgFolder *folder, const char *url, bool is_page) {
    g_autofree char *path = path_under("/", url);
    g_autofree char *file = path && *path ? sg_files_find(&folder->files, path) : NULL;
    if (file || !is_page)
        return (Route){.status = 404};
    return (Route){.refusal = g_strdup_printf("it lies outside %s, where the folder is published",
                                              folder->base_path)};
}

static Route find_route(const SgFolder *folder, const char *url, bool is_page) {
    const char *whole_path = sg_url_split(url).path;
    g_autofree char *path = path_under(folder->base_path, url);
    g_autofree char *file = find_file(folder, path);
    g_autofree char *other =
        path && !file ? sg_files_find_other_spelling(&folder->files, path) : NULL;
    unsigned status;
    g_autofree char *target =
        sg_host_rules_apply(folder->config.rules, url, file || other, &status);
    if (target)
        return route_by_rule(folder, url, target, status);
    if (file)
        return (Route){200, .file = g_steal_pointer(&file)};
    if (other || is_base_without_slash(folder, whole_path))
        return route_to_other_spelling(url);
    if (!g_str_has_prefix(whole_path, folder->base_path))
        return route_outside_base(folder, url, is_page);
    if (path && is_page && folder->fallback && !sg_media_type_of(path))
        return (Route){200, .file = g_strdup(folder->fallback)};
    return (Route){.status = 404};
}

/* NULL without an extension: then the content decides. */
static const char *type_of(const char *file) {
    const char *type = sg_media_type_of(file);
    const char *dot = strrchr(file, '.');
    return type || !dot || strchr(dot, '/') ? type : "application/octet-stream";
}

static void read_body(SgResponse *response, const SgFile *file, size_t limit) {
    response->body = sg_file_read(file, limit);
    if (!response->body) {
        sg_response_fail(response, SG_UNUSABLE, "the file cannot be read: %s", g_strerror(errno));
        response->body = g_string_new(NULL);
    }
    if (response->size > limit &&
        (sg_response_declared_type(response) != SG_UNTYPED || sg_looks_like_html(response->body)))
        sg_response_fail_as_too_large(response, limit);
}

static void serve_file(const SgFolder *folder, SgResponse *response, const char *name,
                       bool any_body, size_t limit) {
    g_auto(SgFile) file = sg_files_look_up(&folder->files, name);
    response->size = file.size;
    if (file.kind == SG_FILE_OUTSIDE) {
        response->status = 0;
        sg_response_fail(response, SG_REFUSED, "it is a symbolic link that leaves the folder");
    } else if (file.kind != SG_FILE_REGULAR) {
        response->status = 404;
    } else {
        if (type_of(name))
            sg_response_set_header(response, "Content-Type", type_of(name));
        if (any_body || sg_response_declared_type(response) != SG_NOT_HTML)
            read_body(response, &file, limit);
    }
}

SgResponse *sg_folder_get(const SgFolder *folder, const char *url, SgWant want, size_t limit) {
    bool any_body = want == SG_WANT_FILE || want == SG_WANT_ANY_BODY;
    SgResponse *response = sg_response_new(url);
    g_auto(Route) route = find_route(folder, url, want == SG_WANT_PAGE);
    response->status = (uint16_t)route.status;
    if (route.refusal)
        sg_response_fail(response, SG_REFUSED, "%s", route.refusal);
    else if (route.location)
        sg_response_set_header(response, "Location", route.location);
    else if (route.file)
        serve_file(folder, response, route.file, any_body, limit);
    return response;
}

GPtrArray *sg_folder_list_others(const SgFolder *folder, const GPtrArray *known_urls) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < known_urls->len; i++) {
        g_auto(Route) route = find_route(folder, known_urls->pdata[i], true);
        if (route.file)
            g_hash_table_add(known, g_steal_pointer(&route.file));
    }
    const GPtrArray *files = folder->files.pages;
    GPtrArray *urls = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < files->len; i++)
        if (!g_hash_table_contains(known, files->pdata[i]) &&
            !sg_is_redirect_stub(&folder->files, files->pdata[i]))
            g_ptr_array_add(urls, sg_folder_url(folder, files->pdata[i]));
    return urls;
}
