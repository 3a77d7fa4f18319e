/* A packed passage is a zstd frame of records. Each has a kind byte, a flags byte, a text and a
 * NUL. */
#include "search/index/passage.h"

#include <string.h>
#include <zstd.h>

enum { PASSAGE_LENGTH = 1024, MIN_PASSAGE_LENGTH = 128, TITLE = 't', META = 'm', SEGMENT = 's' };
enum { PAGE = 'p' }; /* Its text is the page number of the segments that follow. */

struct SgPassagePacker {
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
    GString *records;
};

SgPassagePacker *sg_passage_packer_new(void) {
    SgPassagePacker *packer = g_new(SgPassagePacker, 1);
    *packer = (SgPassagePacker){ZSTD_createCCtx(), ZSTD_createDCtx(), g_string_new(NULL)};
    /* Negative levels skip the Huffman tables, which cost most of the time of a small frame. */
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_compressionLevel, -1);
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_checksumFlag, 1);
    return packer;
}

void sg_passage_packer_free(SgPassagePacker *packer) {
    ZSTD_freeCCtx(packer->compressor);
    ZSTD_freeDCtx(packer->decompressor);
    g_string_free(packer->records, TRUE);
    g_free(packer);
}

static void add_record(GString *records, char kind, uint8_t flags, const char *text,
                       size_t length) {
    g_string_append_c(records, kind);
    g_string_append_c(records, (char)flags);
    g_string_append_len(records, text, (gssize)length + 1);
}

static void add_list(GString *records, char kind, const GString *list) {
    for (const char *text = list->str; text < list->str + list->len; text += strlen(text) + 1)
        add_record(records, kind, 0, text, strlen(text));
}

/* The words of menus and footers are on every page, so they get short passages of their own. */
static bool begins_passage(const SgSegment *segment, size_t length_so_far) {
    return length_so_far >= PASSAGE_LENGTH ||
           (length_so_far >= MIN_PASSAGE_LENGTH && !segment->flags != !segment[-1].flags);
}

GBytes *sg_passage_pack(SgPassagePacker *packer, const SgText *text, bool is_first, size_t *next) {
    GString *records = g_string_truncate(packer->records, 0);
    if (is_first) {
        add_list(records, TITLE, text->title);
        add_list(records, META, text->metas);
    }
    uint16_t page = 0;
    for (size_t start = records->len; *next < text->segments->len; ++*next) {
        const SgSegment *segment = &g_array_index(text->segments, SgSegment, *next);
        if (is_first && *next == 0 ? segment->flags : begins_passage(segment, records->len - start))
            break;
        if (segment->page != page) {
            char digits[sizeof "65535"];
            page = segment->page;
            add_record(records, PAGE, 0, digits,
                       (size_t)g_snprintf(digits, sizeof digits, "%u", page));
        }
        add_record(records, SEGMENT, segment->flags, text->content->str + segment->start,
                   segment->length);
    }
    size_t capacity = ZSTD_compressBound(records->len);
    char *frame = g_malloc(capacity);
    return g_bytes_new_take(
        frame, ZSTD_compress2(packer->compressor, frame, capacity, records->str, records->len));
}

bool sg_passage_unpack(SgPassagePacker *packer, GBytes *passage, SgText *text) {
    size_t size;
    const void *frame = g_bytes_get_data(passage, &size);
    unsigned long long length = ZSTD_getFrameContentSize(frame, size);
    if (length > INT32_MAX)
        return false;
    GString *records = g_string_set_size(packer->records, length);
    if (ZSTD_decompressDCtx(packer->decompressor, records->str, length, frame, size) != length)
        return false;
    sg_text_reset(text);
    uint16_t page = 0;
    for (const char *at = records->str; at + 2 < records->str + length;) {
        SgSegment segment = {(uint32_t)text->content->len, (uint32_t)strlen(at + 2), (uint8_t)at[1],
                             page};
        if (*at == SEGMENT)
            g_array_append_val(text->segments, segment);
        GString *list = *at == SEGMENT ? text->content : *at == META ? text->metas : text->title;
        if (*at == PAGE)
            page = (uint16_t)g_ascii_strtoull(at + 2, NULL, 10);
        else
            g_string_append_len(list, at + 2, segment.length + 1);
        at += segment.length + 3;
    }
    return true;
}
