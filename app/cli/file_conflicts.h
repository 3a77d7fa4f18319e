/* The files that a command reads and writes, checked before it runs: no output may replace an input
 * or another output, by whatever name or link. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SG_FILE_READ,
    SG_FILE_OLD_STORE, /* Read, and free to be replaced by the command's new store. */
    SG_FILE_WRITTEN,
    SG_FILE_NEW_STORE,
    SG_FILE_REWRITTEN, /* Written, and known to be the output of an earlier run. */
} SgFileUse;

typedef struct SgFileUses SgFileUses;

SgFileUses *sg_file_uses_new(void);
void sg_file_uses_free(SgFileUses *uses);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgFileUses, sg_file_uses_free)

/* `origin` is what named the file, such as "--log". An input may be a folder of pages, and one that
 * does not exist is ignored. */
void sg_file_uses_add(SgFileUses *uses, const char *path, SgFileUse use, const char *origin);

/* Fails with a usage error at the first conflict. */
bool sg_file_uses_check(const SgFileUses *uses, GError **error);
