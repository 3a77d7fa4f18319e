#include "crawl/folder/files.h"

#include "base/error.h"
#include "crawl/folder/media_type.h"
#include "page/strings.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool sg_files_open(SgFiles *files, const char *path, GError **error) {
    g_autofree char *real = realpath(path, NULL);
    if (!real || access(real, R_OK | X_OK) != 0)
        return sg_fail_errno(error, "read the folder", path);
    *files = (SgFiles){.root = g_build_filename(real, "/", NULL)};
    return true;
}

void sg_files_clear(SgFiles *files) {
    g_clear_pointer(&files->root, g_free);
    g_clear_pointer(&files->page_set, g_hash_table_unref);
    g_clear_pointer(&files->pages, g_ptr_array_unref);
}

static bool is_listed(const SgFiles *files, const char *name) {
    return files->page_set && g_hash_table_contains(files->page_set, name);
}

bool sg_files_has(const SgFiles *files, const char *name) {
    if (is_listed(files, name))
        return true;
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

/* Whether `path` is known to be its own real path, given that its first `real_length` bytes are.
 * That takes far fewer system calls than realpath does. */
static bool is_real_below(char *path, size_t real_length, struct stat *status) {
    for (char *step = path + real_length;;) {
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

SgFile sg_files_look_up(const SgFiles *files, const char *name) {
    g_autofree char *path = g_strconcat(files->root, name, NULL);
    SgFile file = {.kind = SG_FILE_MISSING};
    struct stat status;
    /* The listing has followed no symbolic link on its way to a page's directory. */
    size_t real_length =
        is_listed(files, name) ? (size_t)(strrchr(path, '/') + 1 - path) : strlen(files->root);
    if (is_real_below(path, real_length, &status))
        file.real_path = g_steal_pointer(&path);
    else if (!(file.real_path = realpath(path, NULL)) || stat(file.real_path, &status) != 0)
        return file;
    g_autofree char *as_directory = g_build_filename(file.real_path, "/", NULL);
    file.kind = !g_str_has_prefix(as_directory, files->root) ? SG_FILE_OUTSIDE
                : S_ISREG(status.st_mode)                    ? SG_FILE_REGULAR
                : S_ISDIR(status.st_mode)                    ? SG_FILE_DIRECTORY
                                                             : SG_FILE_MISSING;
    file.size = file.kind == SG_FILE_OUTSIDE ? 0 : (uint64_t)status.st_size;
    return file;
}

void sg_file_clear(SgFile *file) {
    g_clear_pointer(&file->real_path, g_free);
}

GString *sg_file_read(const SgFile *file, size_t limit) {
    if (file->kind != SG_FILE_REGULAR) {
        errno = ENOENT;
        return NULL;
    }
    int fd = open(file->real_path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (fd < 0)
        return NULL;
    size_t wanted = MIN(file->size, limit);
    g_autoptr(GString) content = g_string_set_size(g_string_sized_new(wanted), wanted);
    ssize_t length = read(fd, content->str, wanted);
    close(fd);
    return length < 0 ? NULL : g_string_truncate(g_steal_pointer(&content), (size_t)length);
}

GString *sg_files_read(const SgFiles *files, const char *name, size_t limit) {
    g_auto(SgFile) file = sg_files_look_up(files, name);
    return sg_file_read(&file, limit);
}

/* What a host shows in place of a page that it lacks. */
static bool is_error_page(const char *name) {
    static const char *const stems[] = {"200", "404", "500", "_not-found"};
    /* Each language may have its own, as in "de/404.html" and "pt-br/404.html". */
    size_t first = strcspn(name, "/");
    if (name[first] && (first == 2 || (first == 5 && name[2] == '-')) && g_ascii_isalpha(*name))
        name += first + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++) {
        const char *rest = g_str_has_prefix(name, stems[i]) ? name + strlen(stems[i]) : "";
        if (g_str_equal(rest, ".html") || g_str_equal(rest, "/index.html"))
            return true;
    }
    return false;
}

/* Most file systems give an entry's type with its name. */
static unsigned type_of_entry(const struct dirent *entry, const char *path) {
    struct stat status;
    return entry->d_type == DT_UNKNOWN && lstat(path, &status) == 0 ? IFTODT(status.st_mode)
                                                                    : entry->d_type;
}

static void list_pages(const SgFiles *files, const char *directory, GPtrArray *names) {
    DIR *entries = opendir(directory);
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (entry->d_name[0] == '.')
            continue;
        g_autofree char *path = g_build_filename(directory, entry->d_name, NULL);
        unsigned type = type_of_entry(entry, path);
        if (type == DT_DIR)
            list_pages(files, path, names);
        else if (type == DT_REG && sg_is_html_file(path) &&
                 !is_error_page(path + strlen(files->root)))
            g_ptr_array_add(names, g_strdup(path + strlen(files->root)));
    }
    closedir(entries);
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void sg_files_list_pages(SgFiles *files) {
    files->pages = g_ptr_array_new_with_free_func(g_free);
    list_pages(files, files->root, files->pages);
    g_ptr_array_sort(files->pages, compare_strings);
    files->page_set = g_hash_table_new(sg_string_hash, g_str_equal);
    for (unsigned i = 0; i < files->pages->len; i++)
        g_hash_table_add(files->page_set, files->pages->pdata[i]);
}
