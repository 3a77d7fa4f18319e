/* Output files, replaced atomically: written to a temporary name, synced, and renamed. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct {
    char *path;
    char *temporary_path;
    FILE *stream; /* Writers need not check their calls: sg_output_finish sees any failure. */
} SgOutput;

/* Also makes the folders that lead to `path`. The output keeps the permissions of the file that it
 * replaces. */
SgOutput *sg_output_open(const char *path, GError **error);

/* The same, but a private output is its owner's alone from the moment it is created. */
SgOutput *sg_output_open_as(const char *path, bool is_private, GError **error);

/* Whether nobody but its owner has any right to a file. */
bool sg_is_private(const struct stat *file);

/* Has the disk begin on what is written so far, which shortens the wait at the end. */
void sg_output_start_writeback(SgOutput *output);

/* Flushes and syncs the file. Finish several outputs before committing the first, so that a full
 * disk leaves all the earlier files as they were. */
bool sg_output_finish(SgOutput *output, GError **error);

/* Finishes the output and renames it to `path`. */
bool sg_output_commit(SgOutput *output, GError **error);

/* An output that was not committed leaves nothing behind. */
void sg_output_free(SgOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgOutput, sg_output_free)

/* False, with errno set, if this or any earlier write to `stream` failed. */
bool sg_stream_flush(FILE *stream);

/* Writes all of `bytes` at `offset`. False with errno set. */
bool sg_write_at(int fd, const GString *bytes, uint64_t offset);

/* Opens `path` for reading and writing, making it and its folders, and locks it against other
 * processes. Returns -1 with errno set: EWOULDBLOCK if another process holds it, and ENOLCK if the
 * file system has no locks. */
int sg_open_exclusively(const char *path, bool is_private);
