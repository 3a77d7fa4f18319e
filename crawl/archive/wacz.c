#include "crawl/archive/wacz.h"

#include "base/error.h"
#include "graph/readers/file_types.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>
#include <unistd.h>

/* A collection's WACZ holds those of its crawls. */
enum { MOST_LEVELS = 2 };

typedef struct {
    SgArchive *archive;
    const char *name; /* Of the outermost file. */
    unsigned archives;
    bool is_damaged;
} Package;

typedef struct {
    struct archive *reader;
    bool has_failed;
    SgSpan unread; /* Of the block of the current member. */
} Zip;

static void zip_clear(Zip *zip) {
    archive_read_free(zip->reader);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Zip, zip_clear)

static la_ssize_t next_block(struct archive *reader, void *input, const void **block) {
    (void)reader;
    SgSpan span = sg_input_peek(input, 1);
    sg_input_skip(input, span.length);
    *block = span.bytes;
    return (la_ssize_t)span.length;
}

/* The directory at the end of a zip file is more reliable, but a pipe cannot seek to it. */
static Zip open_zip(SgInput *input) {
    struct archive *reader = archive_read_new();
    archive_read_support_format_zip(reader);
    int fd = input->gunzip ? -1 : fileno(input->file);
    int status = lseek(fd, 0, SEEK_SET) == 0
                     ? archive_read_open_fd(reader, fd, 1 << 16)
                     : archive_read_open(reader, input, NULL, next_block, NULL);
    return (Zip){reader, .has_failed = status != ARCHIVE_OK};
}

/* A failure ends the member, so that its records up to there are kept. archive_read_data would drop
 * what it had read in the same call. */
static ssize_t read_member_bytes(void *data, char *bytes, size_t room) {
    Zip *zip = data;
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

static SgInput *open_member(Zip *zip, struct archive_entry *entry, const Package *package) {
    const char *path = archive_entry_pathname(entry);
    g_autofree char *member = g_path_get_basename(path ? path : "a member");
    g_autofree char *name = g_strdup_printf("%s (%s)", package->name, member);
    zip->unread.length = 0;
    FILE *file = fopencookie(zip, "r", (cookie_io_functions_t){.read = read_member_bytes});
    return sg_input_new(file, name);
}

static bool read_zip(Package *package, SgInput *input, unsigned level, GError **error) {
    g_auto(Zip) zip = open_zip(input);
    struct archive_entry *entry;
    int status;
    while ((status = archive_read_next_header(zip.reader, &entry)) == ARCHIVE_OK ||
           status == ARCHIVE_WARN) {
        g_autoptr(SgInput) member = open_member(&zip, entry, package);
        const SgArchiveFormat *format = sg_archive_format(member);
        bool is_zip = level < MOST_LEVELS && sg_input_starts_with(member, SG_ZIP_MAGIC);
        package->archives += format != NULL;
        if ((format && !sg_archive_read(package->archive, member, format, error)) ||
            (is_zip && !read_zip(package, member, level + 1, error)))
            return false;
    }
    package->is_damaged |= zip.has_failed || status != ARCHIVE_EOF;
    return true;
}

bool sg_wacz_read(SgArchive *archive, SgInput *input, GError **error) {
    Package package = {archive, .name = input->name};
    if (!read_zip(&package, input, 1, error))
        return false;
    if (package.archives == 0)
        return sg_fail(
            error,
            "cannot import %s: it is a spreadsheet, or a zip file in which no WARC can be "
            "read; save the sheet as CSV, or unzip it",
            input->name);
    if (package.is_damaged)
        sg_archive_note_damage(archive, input->name);
    return true;
}
