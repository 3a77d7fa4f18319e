#include "base/output.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool sg_is_private(const struct stat *file) {
    return (file->st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

/* The last holder may have renamed or removed the file between our open and our lock. */
static bool lock(int fd, const char *path) {
    if (flock(fd, LOCK_EX | LOCK_NB) != 0) {
        errno = errno == ENOSYS || errno == EOPNOTSUPP || errno == EINVAL ? ENOLCK : errno;
        return false;
    }
    struct stat opened;
    struct stat named;
    if (fstat(fd, &opened) == 0 && stat(path, &named) == 0 && opened.st_ino == named.st_ino)
        return true;
    errno = EWOULDBLOCK;
    return false;
}

int sg_open_exclusively(const char *path, bool is_private) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return -1;
    int fd = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, is_private ? 0600 : 0666);
    if (fd < 0)
        return -1;
    if (!lock(fd, path)) {
        int cause = errno;
        close(fd);
        errno = cause;
        return -1;
    }
    if (is_private) /* An earlier run may have left the file. */
        (void)fchmod(fd, 0600);
    return fd;
}

/* The name is fixed, so the next run reuses the file that a killed run left behind. */
static char *temporary_path_for(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    return g_strdup_printf("%s/.%s.tmp", folder, name);
}

SgOutput *sg_output_open(const char *path, GError **error) {
    return sg_output_open_as(path, false, error);
}

SgOutput *sg_output_open_as(const char *path, bool is_private, GError **error) {
    struct stat earlier;
    bool exists = stat(path, &earlier) == 0;
    if (exists ? !S_ISREG(earlier.st_mode) : !*path || g_str_has_suffix(path, "/")) {
        sg_fail_as(error, SG_ERROR_FILE, "cannot write %s: it is a folder or a device; name a file",
                   path);
        return NULL;
    }
    g_autoptr(SgOutput) output = g_new0(SgOutput, 1);
    char *linked = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? realpath(path, NULL) : NULL;
    output->path = linked ? linked : g_strdup(path);

    g_autofree char *temporary_path = temporary_path_for(output->path);
    int fd = sg_open_exclusively(temporary_path, is_private || exists);
    if (fd < 0) {
        if (errno == EWOULDBLOCK)
            sg_fail_as(error, SG_ERROR_BUSY,
                       "another process is writing %s; wait or choose another name", path);
        else
            sg_fail_errno(error, "write", path);
        return NULL;
    }
    output->temporary_path = g_steal_pointer(&temporary_path);
    output->stream = fdopen(fd, "w");
    if (!output->stream || ftruncate(fd, 0) != 0) {
        sg_fail_errno(error, "write", path);
        return NULL;
    }
    if (exists && !is_private)
        (void)fchmod(fd, earlier.st_mode & 0777);
    return g_steal_pointer(&output);
}

bool sg_write_at(int fd, const GString *bytes, uint64_t offset) {
    for (size_t done = 0; done < bytes->len;) {
        ssize_t written = pwrite(fd, bytes->str + done, bytes->len - done, (off_t)(offset + done));
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

bool sg_stream_flush(FILE *stream) {
    if (fflush(stream) != 0)
        return false;
    if (!ferror(stream))
        return true;
    /* stdio does not keep the errno of a failed write. The output is lost anyway, so write again to
     * get it. */
    if (write(fileno(stream), "\n", 1) >= 0)
        errno = ENOSPC;
    return false;
}

void sg_output_start_writeback(SgOutput *output) {
    (void)sync_file_range(fileno(output->stream), 0, 0, SYNC_FILE_RANGE_WRITE);
}

bool sg_output_finish(SgOutput *output, GError **error) {
    return (sg_stream_flush(output->stream) && fsync(fileno(output->stream)) == 0) ||
           sg_fail_errno(error, "write", output->path);
}

bool sg_output_commit(SgOutput *output, GError **error) {
    if (!sg_output_finish(output, error))
        return false;
    if (rename(output->temporary_path, output->path) != 0)
        return sg_fail_errno(error, "replace", output->path);
    g_clear_pointer(&output->temporary_path, g_free);

    g_autofree char *folder = g_path_get_dirname(output->path);
    int folder_fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder_fd >= 0) {
        fsync(folder_fd);
        close(folder_fd);
    }
    return true;
}

void sg_output_free(SgOutput *output) {
    if (!output)
        return;
    if (output->temporary_path)
        unlink(output->temporary_path);
    if (output->stream)
        (void)fclose(output->stream);
    g_free(output->path);
    g_free(output->temporary_path);
    g_free(output);
}
