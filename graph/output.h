/* Output files, replaced atomically: written to a temporary name, synced, and renamed. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    char *path;
    char *temporary_path;
    FILE *stream; /* Writers need not check their calls: sg_output_finish sees any failure. */
} SgOutput;

/* Also makes the folders that lead to `path`. */
SgOutput *sg_output_open(const char *path, GError **error);

/* Brings all that was written to the disk. Finish several outputs before committing the first, so
 * that a full disk leaves all the earlier files as they were. */
bool sg_output_finish(SgOutput *output, GError **error);

/* Finishes the output and puts it in the place of `path`. */
bool sg_output_commit(SgOutput *output, GError **error);

/* An output that was not committed leaves nothing behind. */
void sg_output_free(SgOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgOutput, sg_output_free)

/* Fails if writing `output` would replace one of the NULL-ended `files`. */
bool sg_spares_inputs(const char *output, char **files, GError **error);

/* False, with errno set, if this or any earlier write to `stream` failed. */
bool sg_stream_flush(FILE *stream);

/* Writes all of `bytes` at `offset`. False with errno set. */
bool sg_write_at(int fd, const GString *bytes, uint64_t offset);

/* Opens `path` for reading and writing, making it and its folders, and locks it against other
 * processes. Returns -1 with errno set; EWOULDBLOCK means that another process holds it. */
int sg_open_exclusively(const char *path);
