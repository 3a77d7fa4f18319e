#include "crawl/folder/files.h"

#include "base/error.h"
#include "crawl/folder/media_type.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool sg_files_open(SgFiles *files, const char *path, GError **error) {
    g_autofree char *real = realpath(path, NULL);
    if (!real || access(real, R_OK | X_OK) != 0)
        return sg_fail_errno(error, "read the folder", path);
    files->root = g_build_filename(real, "/", NULL);
    return true;
}

void sg_files_clear(SgFiles *files) {
    g_clear_pointer(&files->root, g_free);
}

bool sg_files_has(const SgFiles *files, const char *name) {
    g_autofree char *path = g_strconcat(files->root, name, NULL);
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

char *sg_files_find(const SgFiles *files, const char *path) {
    static const char *const index_names[] = {"index.html", "index.htm", "index.xhtml", NULL};
    static const char *const extensions[] = {"", ".html", NULL};
    bool is_directory = !*path || g_str_has_suffix(path, "/");
    for (const char *const *ending = is_directory ? index_names : extensions; *ending; ending++) {
        g_autofree char *name = g_strconcat(path, *ending, NULL);
        if (sg_files_has(files, name))
            return g_steal_pointer(&name);
    }
    return NULL;
}

char *sg_files_find_other_spelling(const SgFiles *files, const char *path) {
    if (!g_str_has_suffix(path, "/")) {
        g_autofree char *as_directory = g_strconcat(path, "/", NULL);
        return sg_files_find(files, as_directory);
    }
    g_autofree char *name = g_strdup_printf("%.*s.html", (int)strlen(path) - 1, path);
    return sg_files_has(files, name) ? g_steal_pointer(&name) : NULL;
}

/* Whether `path` is known to be its own real path, given that its first `root_length` bytes are.
 * That takes far fewer system calls than realpath does. */
static bool is_real_below(char *path, size_t root_length, struct stat *status) {
    for (char *step = path + root_length;;) {
        char *slash = strchr(step, '/');
        if (*step == '.' || slash == step)
            return false;
        if (slash)
            *slash = '\0';
        bool is_plain = lstat(path, status) == 0 && !S_ISLNK(status->st_mode);
        if (slash)
            *slash = '/';
        if (!is_plain || !slash)
            return is_plain;
        step = slash + 1;
    }
}

/* Sets `real` to a new path without symbolic links, or to NULL. */
static SgFileKind look_up(const SgFiles *files, const char *name, char **real, uint64_t *size) {
    g_autofree char *path = g_strconcat(files->root, name, NULL);
    struct stat status;
    if (is_real_below(path, strlen(files->root), &status))
        *real = g_steal_pointer(&path);
    else if (!(*real = realpath(path, NULL)) || stat(*real, &status) != 0)
        return SG_FILE_MISSING;
    g_autofree char *as_directory = g_build_filename(*real, "/", NULL);
    if (!g_str_has_prefix(as_directory, files->root))
        return SG_FILE_OUTSIDE;
    if (size)
        *size = (uint64_t)status.st_size;
    return S_ISREG(status.st_mode)   ? SG_FILE_REGULAR
           : S_ISDIR(status.st_mode) ? SG_FILE_DIRECTORY
                                     : SG_FILE_MISSING;
}

SgFileKind sg_files_kind(const SgFiles *files, const char *name, uint64_t *size) {
    g_autofree char *real = NULL;
    return look_up(files, name, &real, size);
}

GString *sg_files_read(const SgFiles *files, const char *name, size_t limit) {
    g_autofree char *real = NULL;
    uint64_t size = 0;
    if (look_up(files, name, &real, &size) != SG_FILE_REGULAR) {
        errno = ENOENT;
        return NULL;
    }
    int fd = open(real, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (fd < 0)
        return NULL;
    size_t wanted = MIN(size, limit);
    g_autoptr(GString) content = g_string_set_size(g_string_sized_new(wanted), wanted);
    ssize_t length = read(fd, content->str, wanted);
    close(fd);
    return length < 0 ? NULL : g_string_truncate(g_steal_pointer(&content), (size_t)length);
}

/* What a host shows in place of a page that it lacks. */
static bool is_error_page(const char *name) {
    static const char *const stems[] = {"200", "404", "500", "_not-found"};
    /* Each language may have its own, as in "de/404.html" and "pt-br/404.html". */
    size_t first = strcspn(name, "/");
    if (name[first] && (first == 2 || (first == 5 && name[2] == '-')) && g_ascii_isalpha(*name))
        name += first + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++) {
        g_autofree char *file = g_strconcat(stems[i], ".html", NULL);
        g_autofree char *index = g_strconcat(stems[i], "/index.html", NULL);
        if (g_str_equal(name, file) || g_str_equal(name, index))
            return true;
    }
    return false;
}

static void list_pages(const SgFiles *files, const char *directory, GPtrArray *names) {
    g_autoptr(GDir) entries = g_dir_open(directory, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(directory, entry, NULL);
        struct stat status;
        if (entry[0] == '.' || lstat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            list_pages(files, path, names);
        else if (S_ISREG(status.st_mode) && sg_is_html_file(path) &&
                 !is_error_page(path + strlen(files->root)))
            g_ptr_array_add(names, g_strdup(path + strlen(files->root)));
    }
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *sg_files_list_pages(const SgFiles *files) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    list_pages(files, files->root, names);
    g_ptr_array_sort(names, compare_strings);
    return names;
}
