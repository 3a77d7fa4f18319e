#include "app/web/site_files.h"

#include "base/error.h"
#include "base/strv.h"
#include "graph/text_file.h"

#include <errno.h>
#include <ftw.h>
#include <string.h>
#include <unistd.h>

char *sg_web_store_path(const char *root, const SgWebRequest *request, const char *field,
                        GError **error) {
    const char *store = sg_web_request_require(request, field, error);
    g_autofree char *path = store ? sg_web_path(root, store, error) : NULL;
    if (path && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        sg_fail(error, "there is no such site; it may have been renamed or deleted");
        return NULL;
    }
    return g_steal_pointer(&path);
}

char *sg_site_file_path(const char *root, const char *store, const char *folder, const char *name,
                        GError **error) {
    if (strchr(name, '/')) {
        sg_fail_usage(error, "a name cannot have a slash");
        return NULL;
    }
    g_autofree char *file = g_strconcat(store, SG_WEB_SITE_FILES "/", folder ? folder : "",
                                        folder ? "/" : "", name, NULL);
    return sg_web_path(root, file, error);
}

char *sg_web_plan_path(const char *root, const SgWebRequest *request, GError **error) {
    const char *store = sg_web_request_require(request, "store", error);
    const char *plan = store ? sg_web_request_require(request, "plan", error) : NULL;
    g_autofree char *name = plan ? g_strconcat(plan, SG_WEB_PLAN_EXTENSION, NULL) : NULL;
    g_autofree char *path = name ? sg_site_file_path(root, store, SG_WEB_PLANS, name, error) : NULL;
    if (path && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        sg_fail(error, "there is no such plan; it may have been renamed or deleted");
        return NULL;
    }
    return g_steal_pointer(&path);
}

char *sg_web_plan_text(const char *root, const SgWebRequest *request, GError **error) {
    g_autofree char *path = sg_web_plan_path(root, request, error);
    g_auto(GStrv) lines = path ? sg_read_lines(path, error) : NULL;
    if (!lines)
        return NULL;
    g_autofree char *text = g_strchomp(g_strjoinv("\n", lines));
    return g_strconcat(text, *text ? "\n" : "", NULL);
}

char **sg_site_data_files(const char *root, const char *store) {
    g_autofree char *folder = sg_site_file_path(root, store, NULL, SG_WEB_DATA, NULL);
    if (!folder)
        return NULL;
    g_autoptr(SgTable) files = sg_web_list_files(root, folder + strlen(root) + 1);
    const SgColumn *names = sg_table_find(files, "name");
    g_autofree size_t *rows = sg_table_order(files, &(SgSortKey){.column = names}, 1);
    char **paths = NULL;
    for (size_t i = 0; i < files->row_count; i++)
        sg_strv_take(&paths, g_build_filename(root, names->cells[rows[i]].text, NULL));
    return paths;
}

char *sg_site_files_version(const char *path) {
    static const char *const endings[] = {"", SG_WEB_SITE_FILES "/" SG_WEB_SECTIONS,
                                          SG_WEB_SITE_FILES "/" SG_WEB_WEIGHT,
                                          SG_WEB_SITE_FILES "/" SG_WEB_DATA};
    GString *all = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *file = g_strconcat(path, endings[i], NULL);
        g_autofree char *version = sg_web_file_version(file);
        g_string_append_printf(all, "%s;", version);
    }
    return g_string_free(all, FALSE);
}

static bool save_bytes(const char *path, const char *bytes, size_t size, GError **error) {
    g_autoptr(SgOutput) output = sg_output_open(path, error);
    if (output && size > 0)
        fwrite(bytes, 1, size, output->stream);
    return output && sg_output_commit(output, error);
}

bool sg_save_text(const char *path, const char *text, GError **error) {
    return save_bytes(path, text, strlen(text), error);
}

static bool copy_if_present(const char *from, const char *to, GError **error) {
    if (!from || !to || access(from, F_OK) != 0)
        return true;
    g_autoptr(GMappedFile) file = g_mapped_file_new(from, FALSE, error);
    return file &&
           save_bytes(to, g_mapped_file_get_contents(file), g_mapped_file_get_length(file), error);
}

static bool copy_file(const char *root, const char *const stores[2], const char *folder,
                      const char *name, GError **error) {
    g_autofree char *from = sg_site_file_path(root, stores[0], folder, name, NULL);
    g_autofree char *to = sg_site_file_path(root, stores[1], folder, name, NULL);
    return copy_if_present(from, to, error);
}

bool sg_site_files_copy(const char *root, const char *from_store, const char *to_store,
                        GError **error) {
    const char *const stores[] = {from_store, to_store};
    g_auto(GStrv) data = sg_site_data_files(root, from_store);
    for (char **path = data; path && *path; path++)
        if (!copy_file(root, stores, SG_WEB_DATA, strrchr(*path, '/') + 1, error))
            return false;
    return copy_file(root, stores, NULL, SG_WEB_SECTIONS, error) &&
           copy_file(root, stores, NULL, SG_WEB_WEIGHT, error);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

bool sg_remove_tree(const char *path, GError **error) {
    enum { OPEN_FOLDERS = 8 };
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ||
           sg_fail_errno(error, "delete", path);
}
