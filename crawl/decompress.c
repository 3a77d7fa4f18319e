#include "crawl/decompress.h"

#include <brotli/decode.h>
#include <zlib.h>
#include <zstd.h>

typedef struct {
    const GString *in;
    GString *out;
    size_t used;
    size_t limit;
} Decoding;

/* Makes room for more output, and says how much; 0 once past the limit. */
static size_t make_room(Decoding *d) {
    if (d->used == d->out->len)
        g_string_set_size(d->out, MIN(MAX(2 * d->used, 8 * d->in->len + 4096), d->limit + 1));
    return d->out->len - d->used;
}

static bool is_gzip(const void *bytes, size_t length) {
    return length >= 2 && memcmp(bytes, "\x1F\x8B", 2) == 0;
}

static bool inflate_all(Decoding *d, int window_bits) {
    z_stream stream = {.next_in = (Bytef *)d->in->str, .avail_in = (uInt)d->in->len};
    int status = inflateInit2(&stream, window_bits);
    for (size_t room; status == Z_OK && (room = make_room(d)) > 0;) {
        stream.next_out = (Bytef *)d->out->str + d->used;
        stream.avail_out = (uInt)room;
        status = inflate(&stream, Z_NO_FLUSH);
        d->used += room - stream.avail_out;
        if (status == Z_STREAM_END && is_gzip(stream.next_in, stream.avail_in))
            status = inflateReset(&stream);
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END;
}

static bool decode_gzip(Decoding *d) {
    return inflate_all(d, MAX_WBITS + 16);
}

/* Servers disagree on whether "deflate" has zlib's header, and browsers take both. */
static bool decode_deflate(Decoding *d) {
    const unsigned char *start = (unsigned char *)d->in->str;
    bool has_header = (start[0] & 15) == Z_DEFLATED && (start[0] * 256 + start[1]) % 31 == 0;
    return inflate_all(d, has_header ? MAX_WBITS : -MAX_WBITS);
}

static bool decode_brotli(Decoding *d) {
    BrotliDecoderState *state = BrotliDecoderCreateInstance(NULL, NULL, NULL);
    const uint8_t *in = (uint8_t *)d->in->str;
    size_t left = d->in->len;
    BrotliDecoderResult result = BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT;
    for (size_t room; result == BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT && (room = make_room(d));) {
        uint8_t *out = (uint8_t *)d->out->str + d->used;
        result = BrotliDecoderDecompressStream(state, &left, &in, &room, &out, NULL);
        d->used = d->out->len - room;
    }
    BrotliDecoderDestroyInstance(state);
    return result == BROTLI_DECODER_RESULT_SUCCESS;
}

static bool decode_zstd(Decoding *d) {
    ZSTD_DCtx *context = ZSTD_createDCtx();
    ZSTD_inBuffer in = {d->in->str, d->in->len, 0};
    size_t unfinished = 1;
    for (bool going = true; going && make_room(d) > 0;) {
        ZSTD_outBuffer out = {d->out->str, d->out->len, d->used};
        unfinished = ZSTD_decompressStream(context, &out, &in);
        d->used = out.pos;
        going =
            !ZSTD_isError(unfinished) && (in.pos < in.size || (unfinished && out.pos == out.size));
    }
    ZSTD_freeDCtx(context);
    return unfinished == 0;
}

#define TOO_LARGE "the body is larger than the limit"

void sg_response_fail_as_too_large(SgResponse *response, size_t limit) {
    g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    sg_response_fail(response, SG_UNUSABLE, TOO_LARGE " of %s", size);
}

bool sg_response_is_too_large(const SgResponse *response) {
    return response->reason && g_str_has_prefix(response->reason, TOO_LARGE);
}

/* Browsers ignore an encoding that they do not know, such as the common mistake "UTF-8". */
static void decode(SgResponse *response, const char *encoding, size_t limit) {
    static const struct {
        const char *name;
        bool (*decode)(Decoding *);
    } decoders[] = {{"gzip", decode_gzip},
                    {"x-gzip", decode_gzip},
                    {"deflate", decode_deflate},
                    {"br", decode_brotli},
                    {"zstd", decode_zstd}};
    if (response->outcome != SG_ANSWERED || !response->body || response->body->len == 0)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(decoders); i++) {
        if (g_ascii_strcasecmp(encoding, decoders[i].name) != 0)
            continue;
        g_autoptr(GString) compressed = response->body;
        Decoding d = {.in = compressed, .out = g_string_new(NULL), .limit = limit};
        bool whole = decoders[i].decode(&d);
        response->body = g_string_truncate(d.out, d.used);
        if (d.used > limit)
            sg_response_fail_as_too_large(response, limit);
        else if (!whole)
            sg_response_fail(response, SG_UNUSABLE, "the %s body is truncated or cannot be decoded",
                             decoders[i].name);
    }
}

void sg_response_decompress(SgResponse *response, size_t limit) {
    g_autofree char *header = sg_response_header(response, "Content-Encoding");
    g_auto(GStrv) encodings = g_strsplit(header ? header : "", ",", 4);
    for (size_t i = g_strv_length(encodings); i-- > 0;)
        decode(response, g_strstrip(encodings[i]), limit);
}

void sg_response_gunzip(SgResponse *response, size_t limit) {
    if (response->body && is_gzip(response->body->str, response->body->len))
        decode(response, "gzip", limit);
}
