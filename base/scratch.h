/* Temporary files and folders that do not pile up when a program is killed. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Opens a private file in `folder` that has no name, and so ends with its descriptor. Returns -1
 * with errno set. */
int sg_scratch_file(const char *folder);

/* A private folder in the system's temporary folder, for a program that needs names. */
typedef struct {
    char *path; /* NULL if there is none. */
    int fd;     /* Locked while the folder is in use. */
} SgScratchFolder;

/* Also removes the folders that this user's killed runs left behind. */
bool sg_scratch_folder_make(SgScratchFolder *folder, GError **error);

/* Removes it with all that it holds. */
void sg_scratch_folder_remove(SgScratchFolder *folder);
