/* The files of a folder, by their names relative to it. Nothing outside it is ever read. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* What a URL's path may hold as it is, besides letters, digits and "-._~". */
#define SG_UNESCAPED_IN_PATH "/!$&'()*+,;=:@[]|"

/* How much of a page is read to learn about the site before the crawl. */
enum { SG_LARGEST_SAMPLE = 1 << 20 };

typedef struct {
    char *root; /* The real path, ending in a slash. */
    /* After sg_files_list_pages: the names of the HTML files, sorted, without hidden ones and error
     * pages such as 404.html. What a symbolic link leads to is listed where it lies. */
    GPtrArray *pages;
    GHashTable *page_set; /* The same names. To find them takes no system call. */
} SgFiles;

typedef enum {
    SG_FILE_MISSING, /* Also a device or a pipe. */
    SG_FILE_REGULAR,
    SG_FILE_DIRECTORY,
    SG_FILE_OUTSIDE, /* A symbolic link that leaves the folder. */
} SgFileKind;

bool sg_files_open(SgFiles *files, const char *path, GError **error);
void sg_files_list_pages(SgFiles *files);
void sg_files_clear(SgFiles *files);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgFiles, sg_files_clear)

/* Whether anything but a directory has that name. It is quick, as it asks nothing about where a
 * symbolic link leads. */
bool sg_files_has(const SgFiles *files, const char *name);

/* The file that a host serves for a decoded path, as a new name, or NULL. "a/" is a/index.html,
 * and "a" is the file a, or else a.html. */
char *sg_files_find(const SgFiles *files, const char *path);

/* The same for the path with its last slash added or taken away. */
char *sg_files_find_other_spelling(const SgFiles *files, const char *path);

typedef struct {
    SgFileKind kind;
    uint64_t size;   /* Of a regular file. */
    char *real_path; /* Without symbolic links; NULL if it is missing. */
} SgFile;

SgFile sg_files_look_up(const SgFiles *files, const char *name);
void sg_file_clear(SgFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgFile, sg_file_clear)

/* Both return the first `limit` bytes of a regular file, or NULL with the cause in errno. */
GString *sg_file_read(const SgFile *file, size_t limit);
GString *sg_files_read(const SgFiles *files, const char *name, size_t limit);
