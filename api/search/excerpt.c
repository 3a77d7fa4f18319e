#include "api/search/excerpt.h"

#include "export/table_printer.h"

#include <string.h>

enum { MAX_WORD_LENGTH = 24 }; /* A cut goes no further than this to find a space. */

/* These move by up to `*count` characters, and subtract the distance moved from it. */
static const char *back(const char *text, const char *at, size_t *count) {
    for (; *count > 0 && at > text; --*count)
        at = g_utf8_prev_char(at);
    return at;
}

static const char *forward(const char *at, size_t *count) {
    for (; *count > 0 && *at; --*count)
        at = g_utf8_next_char(at);
    return at;
}

static SgRange window_of(const char *text, SgRange hit, size_t max_length) {
    size_t before = max_length / 4;
    size_t after = max_length - before;
    const char *end = forward(text + hit.start, &after);
    before += after;
    const char *start = back(text, text + hit.start, &before);
    end = forward(end, &before);

    SgRange window = {(uint32_t)(start - text), (uint32_t)(end - text)};
    const char *space = NULL;
    if (start > text &&
        (space = memchr(start - 1, ' ', MIN(hit.start - window.start + 1, MAX_WORD_LENGTH))))
        window.start = (uint32_t)(space + 1 - text);
    size_t reach = MIN(window.end - MIN(hit.end, window.end), MAX_WORD_LENGTH);
    if (*end && (space = memrchr(end - reach, ' ', reach + 1)))
        window.end = (uint32_t)(space - text);
    return window;
}

char *sg_excerpt(const char *text, const SgRange *hits, size_t hit_count, size_t max_length,
                 bool marked) {
    size_t length = strlen(text);
    SgRange window = length <= max_length
                         ? (SgRange){0, (uint32_t)length}
                         : window_of(text, hit_count ? hits[0] : (SgRange){0}, max_length);
    GString *out = g_string_new(window.start > 0 ? "…" : "");
    uint32_t at = window.start;
    for (size_t i = 0; marked && i < hit_count && hits[i].start < window.end; i++) {
        g_string_append_len(out, text + at, hits[i].start - at);
        at = MIN(hits[i].end, window.end);
        g_string_append(out, SG_HIT_START);
        g_string_append_len(out, text + hits[i].start, at - hits[i].start);
        g_string_append(out, SG_HIT_END);
    }
    g_string_append_len(out, text + at, window.end - at);
    return g_string_free(g_string_append(out, window.end < length ? "…" : ""), FALSE);
}
