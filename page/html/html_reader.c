#include "page/html/html_reader.h"

const char *sg_html_attribute(const char *const *attributes, const char *name) {
    for (; attributes && attributes[0]; attributes += 2)
        if (attributes[0][0] == name[0] && strcmp(attributes[0], name) == 0)
            return attributes[1] ? attributes[1] : "";
    return NULL;
}

bool sg_html_has_marker(const SgHtmlReader *reader, const char *const *attributes) {
    for (const char *const *marker = reader->markers; marker && *marker; marker++)
        if (sg_html_attribute(attributes, *marker))
            return true;
    return false;
}

/* `text` is in lower case. */
static bool begins_with(const char *at, const char *end, const char *text) {
    while (*text && at < end && (*at == *text || (*at | 0x20) == *text))
        at++, text++;
    return !*text;
}

bool sg_html_may_contain(const SgHtmlSource *source, const char *const *texts, size_t place) {
    enum { SNIFFED_BYTES = 256 };
    bool may_be_utf16 = memchr(source->bytes, '\0', MIN(source->length, SNIFFED_BYTES));
    if (may_be_utf16)
        return true;
    const char *end = source->bytes + source->length;
    for (const char *sign = source->bytes + MIN(place, source->length);
         (sign = memchr(sign, texts[0][place], (size_t)(end - sign))); sign++)
        for (const char *const *text = texts; *text; text++)
            if (begins_with(sign - place, end, *text))
                return true;
    return false;
}
