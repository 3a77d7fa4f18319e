#include "crawl/fetch/folder.h"

#include "base/error.h"
#include "crawl/decompress.h"
#include "page/strings.h"
#include "page/url/url.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct SgFolder {
    char *root;     /* The real path, ending in a slash. */
    char *base_url; /* Ending in a slash. */
    const char *base_path;
};

static const char *const index_names[] = {"index.html", "index.htm", "index.xhtml", NULL};

static char *with_slash(const char *text) {
    return g_strconcat(text, g_str_has_suffix(text, "/") ? "" : "/", NULL);
}

SgFolder *sg_folder_open(const char *path, const char *base_url, GError **error) {
    g_autofree char *real = realpath(path, NULL);
    if (!real || access(real, R_OK | X_OK) != 0) {
        sg_fail_errno(error, "read the folder", path);
        return NULL;
    }
    SgFolder *folder = g_new(SgFolder, 1);
    folder->root = with_slash(real);
    folder->base_url = with_slash(base_url ? base_url : SG_MADE_UP_ORIGIN);
    folder->base_path = sg_url_split(folder->base_url).path;
    return folder;
}

void sg_folder_free(SgFolder *folder) {
    if (!folder)
        return;
    g_free(folder->root);
    g_free(folder->base_url);
    g_free(folder);
}

char *sg_folder_url(const SgFolder *folder, const char *file) {
    g_autofree char *escaped = g_uri_escape_string(file, "/!$&'()*+,;=:@[]|", FALSE);
    GString *url = g_string_append(g_string_new(folder->base_url), escaped);
    sg_folder_fold(folder, url);
    return g_string_free(url, FALSE);
}

bool sg_folder_covers(const SgFolder *folder, const char *path) {
    return g_str_has_prefix(path, folder->base_path);
}

/* Where `url` points, whether or not a file is there. NULL if it can name no file. */
static char *file_of(const SgFolder *folder, const char *url) {
    SgUrlParts parts = sg_url_split(url);
    if (!sg_folder_covers(folder, parts.path))
        return NULL;
    g_autofree char *name =
        g_uri_unescape_segment(parts.path + strlen(folder->base_path), parts.query, "/");
    if (!name)
        return NULL;
    char *file = g_strconcat(folder->root, name, NULL);
    for (const char *const *index = index_names; *index && g_str_has_suffix(file, "/"); index++) {
        g_autofree char *candidate = g_strconcat(file, *index, NULL);
        if (access(candidate, F_OK) == 0) {
            g_free(file);
            file = g_steal_pointer(&candidate);
        }
    }
    return file;
}

void sg_folder_fold(const SgFolder *folder, GString *url) {
    size_t end = strcspn(url->str, "?");
    const char *name = (char *)memrchr(url->str, '/', end) + 1;
    if (!g_str_has_prefix(name, "index."))
        return;
    size_t start = (size_t)(name - url->str);
    g_autofree char *index = g_strndup(name, end - start);
    if (strcmp(index, index_names[0]) != 0) {
        g_autofree char *parent = g_strndup(url->str, start);
        g_autofree char *served = file_of(folder, parent);
        if (!served || !g_str_has_suffix(served, index))
            return;
    } else {
        g_autofree char *file = file_of(folder, url->str);
        if (!file || access(file, F_OK) != 0)
            return;
    }
    g_string_erase(url, (gssize)start, (gssize)(end - start));
}

/* NULL without an extension: then the content decides. */
static const char *type_of(const char *file) {
    const char *extension = strrchr(strrchr(file, '/'), '.');
    if (!extension)
        return NULL;
    if (g_ascii_strcasecmp(extension, ".xhtml") == 0)
        return "application/xhtml+xml";
    return sg_list_has_word(".html .htm .shtml", extension) ? "text/html"
                                                            : "application/octet-stream";
}

static void read_body(SgResponse *response, const char *file, size_t limit) {
    int fd = open(file, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    size_t wanted = MIN(response->size, limit);
    response->body = g_string_set_size(g_string_sized_new(wanted), wanted);
    ssize_t length = fd < 0 ? -1 : read(fd, response->body->str, wanted);
    if (length < 0)
        sg_response_fail(response, SG_UNUSABLE, "the file cannot be read: %s", g_strerror(errno));
    g_string_truncate(response->body, (size_t)MAX(length, 0));
    if (fd >= 0)
        close(fd);
    if (response->size > limit &&
        (sg_response_declared_type(response) != SG_UNTYPED || sg_looks_like_html(response->body)))
        sg_response_fail_as_too_large(response, limit);
}

SgResponse *sg_folder_get(const SgFolder *folder, const char *url, bool any_body, size_t limit) {
    SgResponse *response = sg_response_new(url);
    g_autofree char *file = file_of(folder, url);
    g_autofree char *real = file ? realpath(file, NULL) : NULL;
    g_autofree char *real_as_folder = real ? with_slash(real) : NULL;
    struct stat status;
    response->status = 404;
    if (!real || stat(real, &status) != 0)
        return response;

    if (!g_str_has_prefix(real_as_folder, folder->root)) {
        response->status = 0;
        sg_response_fail(response, SG_REFUSED, "it is a symbolic link that leaves the folder");
    } else if (S_ISDIR(status.st_mode) && !g_str_has_suffix(file, "/")) {
        SgUrlParts parts = sg_url_split(url);
        response->status = 301;
        g_string_printf(response->headers, "Location: %.*s/%s\n", (int)(parts.query - url), url,
                        parts.query);
    } else if (S_ISREG(status.st_mode)) {
        const char *type = type_of(file);
        response->status = 200;
        response->size = (uint64_t)status.st_size;
        if (type)
            g_string_printf(response->headers, "Content-Type: %s\n", type);
        if (any_body || sg_response_declared_type(response) != SG_NOT_HTML)
            read_body(response, real, limit);
    }
    return response;
}

/* Hidden files are not published, and what a symbolic link leads to is listed where it lies. */
static void list_others(const SgFolder *folder, const char *path, GHashTable *known,
                        GPtrArray *urls) {
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        struct stat status;
        if (name[0] == '.' || g_hash_table_contains(known, file) || lstat(file, &status) != 0)
            continue;
        const char *type = type_of(file);
        if (S_ISDIR(status.st_mode))
            list_others(folder, file, known, urls);
        else if (S_ISREG(status.st_mode) && type && strstr(type, "html"))
            g_ptr_array_add(urls, sg_folder_url(folder, file + strlen(folder->root)));
    }
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *sg_folder_list_others(const SgFolder *folder, const GPtrArray *known_urls) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < known_urls->len; i++) {
        char *file = file_of(folder, known_urls->pdata[i]);
        if (file)
            g_hash_table_add(known, file);
    }
    GPtrArray *urls = g_ptr_array_new_with_free_func(g_free);
    list_others(folder, folder->root, known, urls);
    g_ptr_array_sort(urls, compare_strings);
    return urls;
}
