#include "page/squeeze.h"

#include "page/byte_vector.h"

/* Copies the start of `text` as far as it is ASCII with single spaces, and returns that length. It
 * reads the byte before `text`, and may write more than it returns. */
static size_t copy_squeezed_start(char *out, const char *text, size_t length) {
    size_t done = 0;
    for (size_t step = sizeof(SgByteVector); step == sizeof(SgByteVector) && done + step <= length;
         done += step) {
        SgByteVector bytes = sg_byte_vector_load(text + done);
        SgByteVector previous = sg_byte_vector_load(text + done - 1);
        memcpy(out + done, &bytes, sizeof bytes);
        step = sg_byte_vector_first((bytes < ' ') | ((bytes == ' ') & (previous == ' ')));
    }
    return done;
}

void sg_squeeze_append(GString *buffer, size_t start, const char *text, size_t length) {
    size_t used = buffer->len;
    g_string_set_size(buffer, used + length);
    char *out = buffer->str + used;
    bool after_space = used == start || out[-1] == ' ';
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (G_UNLIKELY(byte == 0xC2) && i + 1 < length && text[i + 1] == '\xA0') {
            byte = ' ';
            i++;
        } else if (G_UNLIKELY(byte == 0xC2) && i + 1 < length && text[i + 1] == '\xAD') {
            i++;
            continue;
        } else if (G_UNLIKELY(byte == 0xE2) && i + 2 < length &&
                   memcmp(text + i, "\xE2\x80\x8B", 3) == 0) {
            i += 2;
            continue;
        }
        bool is_space = byte <= ' ';
        *out = (char)(is_space ? ' ' : byte);
        out += !(is_space && after_space);
        after_space = is_space;
        if (byte > ' ' && byte < 0x80 && i + sizeof(SgByteVector) < length) {
            size_t copied = copy_squeezed_start(out, text + i + 1, length - i - 1);
            out += copied;
            i += copied;
            after_space = out[-1] == ' ';
        }
    }
    g_string_truncate(buffer, (size_t)(out - buffer->str));
}

size_t sg_squeeze_end(GString *buffer, size_t start, size_t max_length) {
    const char *text = buffer->str + start;
    size_t length = MIN(buffer->len - start, max_length);
    while (length > 0 && (text[length] & 0xC0) == 0x80)
        length--;
    if (length > 0 && text[length - 1] == ' ')
        length--;
    g_string_truncate(buffer, start + length);
    g_string_append_c(buffer, '\0');
    return length;
}
