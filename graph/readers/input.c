#include "graph/readers/input.h"

#include "base/error.h"
#include "page/html/encoding.h"

#include <errno.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <zlib.h>

enum { BLOCK_SIZE = 1 << 16 };

#define GZIP_MAGIC "\x1F\x8B\x08"

struct SgGunzip {
    z_stream stream;
    uint64_t bytes_read;
    uint64_t member_offset; /* In the file. */
    unsigned char compressed[BLOCK_SIZE];
};

static size_t read_plain(SgInput *input, void *out) {
    size_t length = fread(out, 1, BLOCK_SIZE, input->file);
    if (ferror(input->file))
        input->fault = SG_INPUT_DAMAGED;
    input->ended = length == 0;
    return length;
}

static bool has_compressed_bytes(SgInput *input) {
    struct SgGunzip *gunzip = input->gunzip;
    if (gunzip->stream.avail_in == 0) {
        gunzip->stream.next_in = gunzip->compressed;
        gunzip->stream.avail_in = (uInt)read_plain(input, gunzip->compressed);
        gunzip->bytes_read += gunzip->stream.avail_in;
    }
    return gunzip->stream.avail_in > 0;
}

/* zlib's gzread would take a damaged member for the end of the file, and say nothing. */
static size_t read_compressed(SgInput *input, char *out) {
    struct SgGunzip *gunzip = input->gunzip;
    z_stream *stream = &gunzip->stream;
    stream->next_out = (Bytef *)out;
    stream->avail_out = BLOCK_SIZE;
    int status = Z_OK;
    while (status == Z_OK && stream->avail_out > 0) {
        bool has_bytes = has_compressed_bytes(input);
        if (stream->total_in == 0 && !has_bytes)
            return 0;
        if (stream->total_in == 0 && *stream->next_in == 0) { /* Padding, as on a tape. */
            stream->next_in++;
            stream->avail_in--;
            continue;
        }
        gunzip->member_offset = gunzip->bytes_read - stream->avail_in - stream->total_in;
        status = inflate(stream, Z_NO_FLUSH);
    }
    input->ended = status != Z_OK && status != Z_STREAM_END;
    if (status == Z_STREAM_END)
        inflateReset(stream);
    else if (input->ended && !input->fault)
        input->fault = status == Z_BUF_ERROR ? SG_INPUT_TRUNCATED : SG_INPUT_DAMAGED;
    /* The output just before an error cannot be trusted. */
    return input->fault == SG_INPUT_DAMAGED ? 0 : BLOCK_SIZE - stream->avail_out;
}

void sg_input_fill(SgInput *input, size_t min_length) {
    GString *buffer = input->buffer;
    while (buffer->len - input->used < min_length && !input->ended) {
        g_string_erase(buffer, 0, (gssize)input->used);
        input->used = 0;
        size_t length = buffer->len;
        char *room = g_string_set_size(buffer, length + BLOCK_SIZE)->str + length;
        length += input->gunzip ? read_compressed(input, room) : read_plain(input, room);
        g_string_truncate(buffer, length);
    }
}

bool sg_input_starts_with(SgInput *input, const char *text) {
    return strncmp(sg_input_peek(input, strlen(text)).bytes, text, strlen(text)) == 0;
}

static void begin_gunzip(SgInput *input) {
    struct SgGunzip *gunzip = input->gunzip = g_new0(struct SgGunzip, 1);
    gunzip->bytes_read = input->buffer->len;
    gunzip->stream.next_in = memcpy(gunzip->compressed, input->buffer->str, input->buffer->len);
    gunzip->stream.avail_in = (uInt)input->buffer->len;
    inflateInit2(&gunzip->stream, MAX_WBITS + 16);
    g_string_truncate(input->buffer, 0);
}

SgInput *sg_input_new(FILE *file, const char *name) {
    SgInput *input = g_new(SgInput, 1);
    *input = (SgInput){.name = g_utf8_make_valid(name, -1), .file = file};
    input->buffer = g_string_new(NULL);
    if (sg_input_starts_with(input, GZIP_MAGIC))
        begin_gunzip(input);
    return input;
}

SgInput *sg_input_open(const char *path, GError **error) {
    errno = EISDIR;
    FILE *file = g_file_test(path, G_FILE_TEST_IS_DIR) ? NULL : fopen(path, "rbe");
    if (file)
        return sg_input_new(file, path);
    sg_fail_errno(error, "read", path);
    return NULL;
}

void sg_input_free(SgInput *input) {
    if (!input)
        return;
    if (input->gunzip)
        inflateEnd(&input->gunzip->stream);
    (void)fclose(input->file);
    g_string_free(input->buffer, TRUE);
    g_free(input->gunzip);
    g_free(input->name);
    g_free(input);
}

uint64_t sg_input_read(SgInput *input, uint64_t length, GString *out) {
    uint64_t left = length;
    for (SgSpan span; left > 0 && (span = sg_input_peek(input, 1)).length > 0;) {
        size_t part = MIN(left, span.length);
        if (out)
            g_string_append_len(out, span.bytes, (gssize)part);
        sg_input_skip(input, part);
        left -= part;
    }
    return length - left;
}

bool sg_input_read_until(SgInput *input, const char *mark, GString *out, size_t limit) {
    size_t mark_length = strlen(mark);
    for (;;) {
        SgSpan span = sg_input_peek(input, mark_length);
        const char *found = memmem(span.bytes, span.length, mark, mark_length);
        bool is_last = span.length < mark_length;
        size_t part = is_last ? span.length : span.length - (mark_length - 1);
        if (found)
            part = (size_t)(found - span.bytes);
        if (out)
            g_string_append_len(out, span.bytes, (gssize)MIN(part, limit));
        limit -= MIN(part, limit);
        sg_input_skip(input, part);
        if (found || is_last)
            return found;
    }
}

bool sg_input_recover(SgInput *input) {
    struct SgGunzip *gunzip = input->gunzip;
    /* The damaged member may have been read far into those that follow it. */
    if (!gunzip || !input->fault ||
        fseeko(input->file, (off_t)gunzip->member_offset + 1, SEEK_SET) != 0)
        return false;
    size_t matched = 0;
    for (int byte; GZIP_MAGIC[matched] && (byte = getc_unlocked(input->file)) != EOF;)
        matched = (char)byte == GZIP_MAGIC[matched] ? matched + 1 : byte == GZIP_MAGIC[0];
    if (GZIP_MAGIC[matched])
        return false;
    inflateReset(&gunzip->stream);
    gunzip->bytes_read = (uint64_t)ftello(input->file);
    gunzip->stream.next_in = memcpy(gunzip->compressed, GZIP_MAGIC, matched);
    gunzip->stream.avail_in = (uInt)matched;
    input->fault = SG_INPUT_OK;
    input->ended = false;
    return true;
}

void sg_input_begin_text(SgInput *input) {
    SgSpan start = sg_input_peek(input, 4);
    UErrorCode status = U_ZERO_ERROR;
    int32_t mark = 0;
    const char *encoding =
        ucnv_detectUnicodeSignature(start.bytes, (int32_t)MIN(start.length, 4), &mark, &status);
    if (!encoding)
        return;
    sg_input_skip(input, (size_t)mark);
    if (strcmp(encoding, "UTF-8") == 0)
        return;
    g_autoptr(GString) bytes = g_string_new(NULL);
    sg_input_read(input, UINT64_MAX, bytes);
    sg_encoding_decode(encoding, bytes->str, bytes->len, input->buffer);
    input->used = 0;
    input->was_recoded = true;
}

bool sg_input_check(const SgInput *input, GError **error) {
    return !input->fault || sg_fail(error, "%s is %s; copy or download it again", input->name,
                                    input->fault == SG_INPUT_TRUNCATED ? "truncated" : "damaged");
}
