#include "base/error.h"

#include <errno.h>
#include <string.h>

/* G_DEFINE_QUARK would cache it in a variable that threads write without a lock. */
GQuark sg_error_quark(void) {
    return g_quark_from_static_string("sitegraph_error");
}

G_GNUC_PRINTF(3, 0)
static void set_error(GError **error, SgErrorCode code, const char *format, va_list arguments) {
    g_propagate_error(error, g_error_new_valist(SG_ERROR, (int)code, format, arguments));
}

bool sg_fail(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_error(error, SG_ERROR_FAILED, format, arguments);
    va_end(arguments);
    return false;
}

bool sg_fail_usage(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_error(error, SG_ERROR_USAGE, format, arguments);
    va_end(arguments);
    return false;
}

bool sg_fail_as(GError **error, SgErrorCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_error(error, code, format, arguments);
    va_end(arguments);
    return false;
}

bool sg_fail_errno(GError **error, const char *verb, const char *path) {
    int cause = errno;
    const char *remedy = "";
    if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
        remedy = "; free some space or choose another place";
    else if (cause == EACCES || cause == EROFS || cause == EPERM)
        remedy = "; check its permissions or choose another place";
    else if (cause == EMFILE || cause == ENFILE)
        remedy = "; raise the limit with 'ulimit -n'";
    else if (cause == ENOLCK)
        remedy = "; its file system cannot lock files, so choose a place on a local disk";
    return sg_fail_as(error, SG_ERROR_FILE, "cannot %s %s: %s%s", verb, path, g_strerror(cause),
                      remedy);
}

size_t sg_edit_distance(const char *a, const char *b) {
    size_t width = strlen(b) + 1;
    size_t height = strlen(a) + 1;
    g_autofree size_t *rows = g_new0(size_t, 3 * width);
    for (size_t i = 0; i < height; i++) {
        size_t *row = rows + i % 3 * width;
        const size_t *above = rows + (i + 2) % 3 * width;
        const size_t *two_above = rows + (i + 1) % 3 * width;
        for (size_t j = 0; j < width; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[(height - 1) % 3 * width + width - 1];
}

static const char *nearest_name(const char *name, const char *const *known) {
    g_autofree char *typed = g_ascii_strdown(name, -1);
    const char *nearest = NULL;
    size_t best_distance = MAX(strlen(typed) / 3, 2) + 1;
    for (; *known; known++) {
        bool is_prefix = strlen(typed) > 2 && g_str_has_prefix(*known, typed);
        size_t distance = sg_edit_distance(typed, *known);
        if (is_prefix)
            distance = MIN(distance, 2);
        if (distance < best_distance) {
            best_distance = distance;
            nearest = *known;
        }
    }
    return nearest;
}

bool sg_fail_unknown(GError **error, const char *noun, const char *name, const char *const *known) {
    const char *nearest = nearest_name(name, known);
    if (nearest)
        return sg_fail_usage(error, "unknown %s '%s'; did you mean '%s'?", noun, name, nearest);
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    return sg_fail_usage(error, "unknown %s '%s'; choose from %s", noun, name, all);
}

int sg_choose(const char *noun, const char *name, const char *const *known, GError **error) {
    for (int i = 0; known[i]; i++)
        if (strcmp(name, known[i]) == 0)
            return i;
    sg_fail_unknown(error, noun, name, known);
    return -1;
}
