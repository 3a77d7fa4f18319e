#include "app/cli/file_conflicts.h"

#include "base/error.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_SYMLINK_DEPTH = 40 };

typedef struct {
    char *path;
    char *real_path;
    char *origin;
    SgFileUse use;
    bool exists;
    struct stat status;
} File;

struct SgFileUses {
    GArray *inputs; /* Of File, as are the outputs. */
    GArray *outputs;
};

static void file_clear(void *data) {
    File *file = data;
    g_free(file->path);
    g_free(file->real_path);
    g_free(file->origin);
}

static GArray *file_array_new(void) {
    GArray *files = g_array_new(FALSE, FALSE, sizeof(File));
    g_array_set_clear_func(files, file_clear);
    return files;
}

SgFileUses *sg_file_uses_new(void) {
    SgFileUses *uses = g_new(SgFileUses, 1);
    *uses = (SgFileUses){file_array_new(), file_array_new()};
    return uses;
}

void sg_file_uses_free(SgFileUses *uses) {
    if (!uses)
        return;
    g_array_unref(uses->inputs);
    g_array_unref(uses->outputs);
    g_free(uses);
}

/* As realpath, but the file and its folders need not exist yet. */
static char *resolve(const char *path, unsigned links) {
    char *real = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    if (real || g_str_equal(folder, path))
        return real ? real : g_strdup(path);
    g_autofree char *real_folder = resolve(folder, links);
    g_autofree char *name = g_str_has_suffix(path, "/") ? g_strdup(".") : g_path_get_basename(path);
    g_autofree char *joined = g_build_filename(real_folder, name, NULL);
    g_autofree char *target = links < MAX_SYMLINK_DEPTH ? g_file_read_link(joined, NULL) : NULL;
    if (!target)
        return g_canonicalize_filename(joined, NULL);
    g_autofree char *linked =
        g_build_filename(g_path_is_absolute(target) ? "/" : real_folder, target, NULL);
    return resolve(linked, links + 1);
}

void sg_file_uses_add(SgFileUses *uses, const char *path, SgFileUse use, const char *origin) {
    bool is_input = use == SG_FILE_READ || use == SG_FILE_OLD_STORE;
    if (is_input && !g_file_test(path, G_FILE_TEST_EXISTS))
        return;
    File file = {g_strdup(path), resolve(path, 0), g_strdup(origin), .use = use};
    file.exists = stat(file.real_path, &file.status) == 0;
    g_array_append_val(is_input ? uses->inputs : uses->outputs, file);
}

/* A terminal or a pipe can take any number of writers. */
static bool is_same_file(const File *a, const File *b) {
    if (!a->exists || !b->exists)
        return g_str_equal(a->real_path, b->real_path) && !g_str_has_prefix(a->real_path, "/proc/");
    return S_ISREG(a->status.st_mode) && a->status.st_dev == b->status.st_dev &&
           a->status.st_ino == b->status.st_ino;
}

/* A store or a log may be written into the folder that is crawled, so only the file types of a site
 * are protected. */
static bool is_part_of_site(const File *output, const File *folder) {
    g_autofree char *prefix = g_strconcat(folder->real_path, "/", NULL);
    return output->exists && output->use != SG_FILE_REWRITTEN &&
           g_str_has_prefix(output->real_path, prefix) &&
           g_regex_match_simple("\\.([sx]?html?|xml|pdf|png)$|/robots\\.txt$", output->real_path,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool check_against_inputs(const File *output, const GArray *inputs, GError **error) {
    for (unsigned i = 0; i < inputs->len; i++) {
        const File *input = &g_array_index(inputs, File, i);
        bool is_store_update = output->use == SG_FILE_NEW_STORE && input->use == SG_FILE_OLD_STORE;
        if ((is_same_file(output, input) && !is_store_update) || is_part_of_site(output, input))
            return sg_fail_usage(error, "%s would replace %s, which is read as %s; choose another",
                                 output->origin, output->path, input->origin);
    }
    return true;
}

bool sg_file_uses_check(const SgFileUses *uses, GError **error) {
    const File *outputs = (const File *)uses->outputs->data;
    for (unsigned i = 0; i < uses->outputs->len; i++) {
        if (!check_against_inputs(&outputs[i], uses->inputs, error))
            return false;
        for (unsigned earlier = 0; earlier < i; earlier++)
            if (is_same_file(&outputs[earlier], &outputs[i]))
                return sg_fail_usage(error, "%s and %s would both write %s; choose two files",
                                     outputs[earlier].origin, outputs[i].origin, outputs[i].path);
    }
    return true;
}
