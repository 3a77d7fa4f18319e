/* The served folder. The browser names files relative to it, and can name nothing outside it.
 *
 *   NAME.h5                   a store
 *   NAME.h5.request           the form that started its crawl, while that is unfinished
 *   NAME.h5.files/            what the user has added to it; see site_files.h
 *   uploads/                  archives and graph files that were uploaded */
#pragma once

#include "graph/table.h"

#define SG_WEB_CRAWL_FIELDS ".request"
#define SG_WEB_SITE_FILES ".files"
#define SG_WEB_DATA "data"
#define SG_WEB_PLANS "plans"
#define SG_WEB_UPLOADS "uploads"

/* The new path of `name` within `root`, whether or not it exists. It is an error if a part of the
 * name is empty, hidden, a dot segment or a symbolic link. */
char *sg_web_path(const char *root, const char *name, GError **error);

/* A new string as close to `preferred` as is safe for the name of a file. */
char *sg_web_plain_stem(const char *preferred);

/* Whether a file or a crawl in the folder `root` uses that name. */
bool sg_web_name_is_taken(const char *root, const char *stem, const char *extension);

/* A new, plain name that is not taken: STEM.EXTENSION, STEM-2.EXTENSION and so on. */
char *sg_web_unused_name(const char *root, const char *preferred, const char *extension);

/* The two parts of a file's own name, as new strings: "old" and ".warc.gz". */
char *sg_web_stem(const char *name);
char *sg_web_extension(const char *name);

/* A new string that changes whenever the file does, or the list of a folder's files. */
char *sg_web_file_version(const char *path);

typedef enum {
    SG_WEB_FILE_STORE,
    SG_WEB_FILE_UNFINISHED,
    SG_WEB_FILE_ARCHIVE,
    SG_WEB_FILE_DATA,
    SG_WEB_FILE_PLAN,
    SG_WEB_FILE_OTHER, /* The interface neither lists nor changes it. */
} SgWebFileKind;

extern const char *const sg_web_file_kind_names[];

/* By its name alone. */
SgWebFileKind sg_web_file_kind(const char *name);

/* A new table of the files in `folder` of `root` that the interface can use, three folders deep:
 * `name`, `kind`, `bytes` and `time`. An unfinished crawl has the name of its store. */
SgTable *sg_web_list_files(const char *root, const char *folder);
