/* Percent-encoding of single bytes. */
#pragma once

#include <glib.h>

/* Appends "%XX". */
static inline void sg_url_append_escape(GString *text, unsigned char byte) {
    static const char digits[] = "0123456789ABCDEF";
    const char escape[] = {'%', digits[byte >> 4], digits[byte & 15]};
    g_string_append_len(text, escape, sizeof escape);
}

/* The byte that "%XX" at the start of `text` stands for, or -1. */
static inline int sg_url_unescape(const char *text) {
    if (text[0] != '%' || !g_ascii_isxdigit(text[1]) || !g_ascii_isxdigit(text[2]))
        return -1;
    return g_ascii_xdigit_value(text[1]) * 16 + g_ascii_xdigit_value(text[2]);
}
