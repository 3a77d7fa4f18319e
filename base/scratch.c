#include "base/scratch.h"

#include "base/error.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define FOLDER_PREFIX "sitegraph-"

/* Tells a scratch folder from a user's folder of a similar name. It is made once the folder is
 * locked, so a folder that has it and no lock is abandoned. */
static const char MARKER[] = ".sitegraph-scratch";

int sg_scratch_file(const char *folder) {
    g_autofree char *path = g_build_filename(folder, ".sitegraph-XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd >= 0)
        unlink(path);
    return fd;
}

static int open_folder(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED) {
    (void)remove(path);
    return 0;
}

static void remove_tree(const char *path) {
    enum { OPEN_FOLDERS = 8 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static void remove_if_abandoned(const char *path) {
    int fd = open_folder(path);
    if (fd < 0)
        return;
    struct stat status;
    if (fstat(fd, &status) == 0 && status.st_uid == geteuid() &&
        faccessat(fd, MARKER, F_OK, 0) == 0 && flock(fd, LOCK_EX | LOCK_NB) == 0)
        remove_tree(path);
    close(fd);
}

static void remove_abandoned_folders(const char *parent) {
    g_autoptr(GDir) entries = g_dir_open(parent, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (!g_str_has_prefix(name, FOLDER_PREFIX))
            continue;
        g_autofree char *path = g_build_filename(parent, name, NULL);
        remove_if_abandoned(path);
    }
}

bool sg_scratch_folder_make(SgScratchFolder *folder, GError **error) {
    const char *parent = g_get_tmp_dir();
    remove_abandoned_folders(parent);
    g_autofree char *path = g_build_filename(parent, FOLDER_PREFIX "XXXXXX", NULL);
    if (!g_mkdtemp(path))
        return sg_fail_errno(error, "make a temporary folder in", parent);
    folder->fd = open_folder(path);
    folder->path = g_steal_pointer(&path);
    if (flock(folder->fd, LOCK_EX | LOCK_NB) == 0)
        (void)mknodat(folder->fd, MARKER, S_IFREG | 0600, 0);
    return true;
}

void sg_scratch_folder_remove(SgScratchFolder *folder) {
    if (!folder->path)
        return;
    remove_tree(folder->path);
    if (folder->fd >= 0)
        close(folder->fd);
    g_clear_pointer(&folder->path, g_free);
}
