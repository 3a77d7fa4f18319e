#include "graph/readers/character_references.h"

#include <stdint.h>

void sg_decode_references(GString *decoded, const char *text) {
    for (g_string_truncate(decoded, 0); *text; text++) {
        char *end = NULL;
        uint64_t code = text[0] == '&' && text[1] == '#' ? g_ascii_strtoull(text + 2, &end, 10) : 0;
        if (code > 0 && code <= 0x10FFFF && g_unichar_validate((gunichar)code) && *end == ';') {
            g_string_append_unichar(decoded, (gunichar)code);
            text = end;
        } else {
            g_string_append_c(decoded, *text);
        }
    }
}
