/* Long texts as the history keeps them: each is one zstd frame. */
#pragma once

#include <glib.h>
#include <zstd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZSTD_CCtx, ZSTD_freeCCtx)

GBytes *sg_pack_text(ZSTD_CCtx *zstd, const GString *text);

/* A new text, which may hold NULs. It is empty if `packed` is NULL or damaged. */
GString *sg_unpack_text(GBytes *packed);
