#include "graph/readers/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>
#include <unistd.h>

struct SgZip {
    struct archive *reader;
    const char *name;
    bool has_failed;
    SgSpan unread; /* Of the block of the current member. */
};

static la_ssize_t next_block(struct archive *reader, void *input, const void **block) {
    (void)reader;
    SgSpan span = sg_input_peek(input, 1);
    sg_input_skip(input, span.length);
    *block = span.bytes;
    return (la_ssize_t)span.length;
}

/* The directory at the end of a zip file is more reliable, but a pipe cannot seek to it. */
SgZip *sg_zip_open(SgInput *input, const char *name) {
    struct archive *reader = archive_read_new();
    archive_read_support_format_zip(reader);
    int fd = input->gunzip ? -1 : fileno(input->file);
    int status = lseek(fd, 0, SEEK_SET) == 0
                     ? archive_read_open_fd(reader, fd, 1 << 16)
                     : archive_read_open(reader, input, NULL, next_block, NULL);
    SgZip *zip = g_new(SgZip, 1);
    *zip = (SgZip){reader, name, .has_failed = status != ARCHIVE_OK};
    return zip;
}

void sg_zip_free(SgZip *zip) {
    if (zip)
        archive_read_free(zip->reader);
    g_free(zip);
}

/* A failure ends the member, so that its records up to there are kept. archive_read_data would drop
 * what it had read in the same call. */
static ssize_t read_member_bytes(void *data, char *bytes, size_t room) {
    SgZip *zip = data;
    SgSpan *unread = &zip->unread;
    for (la_int64_t offset; unread->length == 0;) {
        int status = archive_read_data_block(zip->reader, (const void **)&unread->bytes,
                                             &unread->length, &offset);
        if (status != ARCHIVE_OK) {
            zip->has_failed |= status != ARCHIVE_EOF;
            unread->length = 0;
            return 0;
        }
    }
    size_t length = MIN(room, unread->length);
    memcpy(bytes, unread->bytes, length);
    *unread = (SgSpan){unread->bytes + length, unread->length - length};
    return (ssize_t)length;
}

SgInput *sg_zip_next(SgZip *zip) {
    struct archive_entry *entry;
    int status = archive_read_next_header(zip->reader, &entry);
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
        zip->has_failed |= status != ARCHIVE_EOF;
        return NULL;
    }
    const char *path = archive_entry_pathname(entry);
    g_autofree char *member = g_path_get_basename(path ? path : "a member");
    g_autofree char *name = g_strdup_printf("%s (%s)", zip->name, member);
    zip->unread.length = 0;
    FILE *file = fopencookie(zip, "r", (cookie_io_functions_t){.read = read_member_bytes});
    return sg_input_new(file, name);
}

bool sg_zip_is_damaged(const SgZip *zip) {
    return zip->has_failed;
}
