#include "graph/text_file.h"

#include "base/error.h"
#include "page/html/encoding.h"

#include <string.h>
#include <unicode/ucnv.h>

char **sg_read_lines(const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    size_t length;
    if (!g_file_get_contents(path, &bytes, &length, error))
        return NULL;

    g_autoptr(GString) text = g_string_new_len(bytes, (gssize)length);
    UErrorCode status = U_ZERO_ERROR;
    int32_t mark = 0;
    const char *encoding =
        ucnv_detectUnicodeSignature(bytes, (int32_t)MIN(length, 4), &mark, &status);
    if (encoding)
        sg_encoding_decode(encoding, bytes + mark, length - (size_t)mark, text);

    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (const char *line = text->str; line < text->str + text->len;) {
        const char *end = line + strcspn(line, "\r\n");
        bool has_nul = !*end && end < text->str + text->len;
        if (has_nul || !g_utf8_validate(line, end - line, NULL)) {
            sg_fail(error, "%s:%u: this line is not UTF-8; save the file as UTF-8 text", path,
                    lines->len + 1);
            return NULL;
        }
        g_ptr_array_add(lines, g_strndup(line, (size_t)(end - line)));
        line = end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
    }
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(g_steal_pointer(&lines), FALSE);
}
