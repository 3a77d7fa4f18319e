#include "crawl/archive/wacz.h"

#include "base/error.h"
#include "graph/readers/file_types.h"
#include "graph/readers/zip.h"

/* A collection's WACZ holds those of its crawls. */
enum { MOST_LEVELS = 2 };

typedef struct {
    SgArchive *archive;
    const char *name; /* Of the outermost file. */
    unsigned archives;
    bool is_damaged;
} Package;

static bool read_zip(Package *package, SgInput *input, unsigned level, GError **error) {
    g_autoptr(SgZip) zip = sg_zip_open(input, package->name);
    for (;;) {
        g_autoptr(SgInput) member = sg_zip_next(zip);
        if (!member)
            break;
        const SgArchiveFormat *format = sg_archive_format(member);
        bool is_zip = level < MOST_LEVELS && sg_input_starts_with(member, SG_ZIP_MAGIC);
        package->archives += format != NULL;
        if ((format && !sg_archive_read(package->archive, member, format, error)) ||
            (is_zip && !read_zip(package, member, level + 1, error)))
            return false;
    }
    package->is_damaged |= sg_zip_is_damaged(zip);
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
