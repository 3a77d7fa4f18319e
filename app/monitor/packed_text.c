#include "app/monitor/packed_text.h"

#include <stdint.h>

GBytes *sg_pack_text(ZSTD_CCtx *zstd, const GString *text) {
    size_t room = ZSTD_compressBound(text->len);
    char *packed = g_malloc(room);
    size_t length = ZSTD_compressCCtx(zstd, packed, room, text->str, text->len, 1);
    g_assert(!ZSTD_isError(length));
    return g_bytes_new_take(g_realloc(packed, length), length);
}

GString *sg_unpack_text(GBytes *packed) {
    size_t length = 0;
    const void *frame = packed ? g_bytes_get_data(packed, &length) : NULL;
    size_t size = frame ? ZSTD_getFrameContentSize(frame, length) : 0;
    GString *text = g_string_set_size(g_string_new(NULL), size <= INT32_MAX ? size : 0);
    if (text->len > 0 && ZSTD_decompress(text->str, size, frame, length) != size)
        g_string_truncate(text, 0);
    return text;
}
