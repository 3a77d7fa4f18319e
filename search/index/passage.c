/* A passage is a zstd frame of pieces, each a kind, a byte of flags, a text and a NUL. */
#include "search/index/passage.h"

#include <string.h>
#include <zstd.h>

enum { PASSAGE_LENGTH = 1024, SHORTEST_PASSAGE = 128, TITLE = 't', META = 'm', SEGMENT = 's' };

struct SgPacker {
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
    GString *pieces;
};

SgPacker *sg_packer_new(void) {
    SgPacker *packer = g_new(SgPacker, 1);
    *packer = (SgPacker){ZSTD_createCCtx(), ZSTD_createDCtx(), g_string_new(NULL)};
    /* Negative levels skip the Huffman tables, which cost most of the time of a small frame. */
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_compressionLevel, -1);
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_checksumFlag, 1);
    return packer;
}

void sg_packer_free(SgPacker *packer) {
    ZSTD_freeCCtx(packer->compressor);
    ZSTD_freeDCtx(packer->decompressor);
    g_string_free(packer->pieces, TRUE);
    g_free(packer);
}

static void add_piece(GString *pieces, char kind, uint8_t flags, const char *text, size_t length) {
    g_string_append_c(pieces, kind);
    g_string_append_c(pieces, (char)flags);
    g_string_append_len(pieces, text, (gssize)length + 1);
}

static void add_list(GString *pieces, char kind, const GString *list) {
    for (const char *text = list->str; text < list->str + list->len; text += strlen(text) + 1)
        add_piece(pieces, kind, 0, text, strlen(text));
}

/* The words of menus and footers are on every page, so they get short passages of their own. */
static bool begins_passage(const SgSegment *segment, size_t length_so_far) {
    return length_so_far >= PASSAGE_LENGTH ||
           (length_so_far >= SHORTEST_PASSAGE && !segment->flags != !segment[-1].flags);
}

GBytes *sg_passage_pack(SgPacker *packer, const SgText *text, bool is_first, size_t *next) {
    GString *pieces = g_string_truncate(packer->pieces, 0);
    if (is_first) {
        add_list(pieces, TITLE, text->title);
        add_list(pieces, META, text->metas);
    }
    for (size_t start = pieces->len; *next < text->segments->len; ++*next) {
        const SgSegment *segment = &g_array_index(text->segments, SgSegment, *next);
        if (is_first && *next == 0 ? segment->flags : begins_passage(segment, pieces->len - start))
            break;
        add_piece(pieces, SEGMENT, segment->flags, text->content->str + segment->start,
                  segment->length);
    }
    size_t room = ZSTD_compressBound(pieces->len);
    char *frame = g_malloc(room);
    return g_bytes_new_take(
        frame, ZSTD_compress2(packer->compressor, frame, room, pieces->str, pieces->len));
}

bool sg_passage_unpack(SgPacker *packer, GBytes *passage, SgText *text) {
    size_t size;
    const void *frame = g_bytes_get_data(passage, &size);
    unsigned long long length = ZSTD_getFrameContentSize(frame, size);
    if (length > INT32_MAX)
        return false;
    GString *pieces = g_string_set_size(packer->pieces, length);
    if (ZSTD_decompressDCtx(packer->decompressor, pieces->str, length, frame, size) != length)
        return false;
    sg_text_reset(text);
    for (const char *at = pieces->str; at + 2 < pieces->str + length;) {
        SgSegment segment = {(uint32_t)text->content->len, (uint32_t)strlen(at + 2),
                             (uint8_t)at[1]};
        if (*at == SEGMENT)
            g_array_append_val(text->segments, segment);
        GString *list = *at == SEGMENT ? text->content : *at == META ? text->metas : text->title;
        g_string_append_len(list, at + 2, segment.length + 1);
        at += segment.length + 3;
    }
    return true;
}
