/* Web archives, read into one site through the same intake and recorder as a crawl. */
#pragma once

#include "crawl/archive/record.h"
#include "graph/readers/import_options.h"
#include "graph/site.h"

typedef struct SgArchive SgArchive;

/* Borrows `options`. Page sources go to an unlinked journal in `folder`, which lasts as long as the
 * site does. */
SgArchive *sg_archive_new(const SgImportOptions *options, const char *folder, GError **error);
void sg_archive_free(SgArchive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgArchive, sg_archive_free)

/* Reads the intact records of a file. Damage only marks the site incomplete; a disk error fails. */
bool sg_archive_read(SgArchive *archive, SgInput *input, const SgArchiveFormat *format,
                     GError **error);

/* Makes the site incomplete, for a fault in the file at `path` that holds the archives. */
void sg_archive_note_damage(SgArchive *archive, const char *path);

/* The site of all that was read. It is called `name` unless it has just one host. */
SgSite *sg_archive_finish(SgArchive *archive, const char *name, GError **error);
