#include "app/collect/seed_list.h"

#include "app/strv.h"
#include "graph/error.h"
#include "graph/text_file.h"

#include <string.h>

/* For a cell with a scheme, or else one that is a host's name or address. */
static GPtrArray *compile_seed_cells(void) {
    static const char *const patterns[] = {
        "(?:^|[,;\\t])[\\s\\x{A0}\"]*\\Khttps?://[^\\s\\x{A0}\"]+",
        "(?:^|[,;\\t])[\\s\\x{A0}\"]*\\K(?:(?:[\\w-]+\\.)+\\pL[\\w-]+|\\d+(?:\\.\\d+){3}|localhost)"
        "(?::\\d+)?(?:/[^\\s\\x{A0}\"]*)?(?=[\\s\\x{A0}]*(?:$|[,;\\t\"#]))",
    };
    GPtrArray *cells = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        g_ptr_array_add(cells, g_regex_new(patterns[i], G_REGEX_CASELESS, 0, NULL));
    return cells;
}

/* A comma ends a cell only in a table, as URLs may hold commas. */
static char *seed_in(const char *line, const GPtrArray *cells, bool is_table) {
    for (size_t i = 0; i < cells->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(cells->pdata[i], line, 0, &match))
            continue;
        g_autofree char *seed = g_match_info_fetch(match, 0);
        size_t length = is_table ? strcspn(seed, ",;") : strlen(seed);
        while (strchr(",;", seed[length - 1]))
            length--;
        return g_strndup(seed, length);
    }
    return NULL;
}

bool sg_seeds_read(const char *path, char ***seeds, GError **error) {
    g_auto(GStrv) lines = sg_read_lines(path, error);
    if (!lines)
        return false;
    g_autoptr(GPtrArray) cells = compile_seed_cells();
    g_autoptr(GPtrArray) found = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    bool is_table = false;
    for (size_t i = 0; lines[i]; i++) {
        const char *line = g_strstrip(lines[i]);
        if (*line == '#' || !line[strspn(line, ",; \t\"")])
            continue;
        char *seed = seed_in(line, cells, is_table);
        if (!seed && found->len > 0)
            return sg_fail(error,
                           "%s:%zu: '%s' is no web address; write one such as https://example.org",
                           path, i + 1, line);
        if (seed)
            g_ptr_array_add(found, seed);
        else /* A title or a header. */
            is_table = strpbrk(line, ",;");
    }
    sg_strv_extend(seeds, (char **)found->pdata);
    return found->len > 0 ||
           sg_fail(error, "%s holds no web address; write one on each line", path);
}
