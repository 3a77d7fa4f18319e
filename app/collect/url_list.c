#include "app/collect/url_list.h"

#include "app/strv.h"
#include "graph/address.h"
#include "graph/error.h"
#include "graph/store/reader.h"
#include "graph/text_file.h"

#include <string.h>

/* On one thread, as this is read among the options, before --threads is known. */
static bool read_store(const char *path, GPtrArray *urls, GError **error) {
    g_autoptr(SgSite) site = sg_store_open(path, 1, error);
    if (!site || !sg_site_urls(site, error))
        return false;
    for (const SgUrlRecord *record = site->urls; record < site->urls + site->url_count; record++) {
        bool worked = record->kind == SG_URL_PAGE || record->kind == SG_URL_FILE ||
                      record->kind == SG_URL_REDIRECT;

        if (worked)
            g_ptr_array_add(urls, g_strdup(sg_address_of(record->url).path));
    }
    return true;
}

/* The first cell of a line that holds an address or a path, as a new string; or NULL. A comma ends
 * an unquoted cell only in a file whose header has one, since URLs may hold commas. */
static char *url_in(const char *line, const GRegex *cell, char separator) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(cell, line, 0, &match))
        return NULL;
    g_autofree char *quote = g_match_info_fetch_named(match, "quote");
    g_autofree char *url = g_match_info_fetch_named(match, "url");
    const char quoted_end[] = {'"', '\0'};
    const char plain_end[] = {'\t', separator, '\0'};
    url[strcspn(url, *quote ? quoted_end : plain_end)] = '\0';
    char *comment = strstr(url, " #");
    size_t length = comment ? (size_t)(comment - url) : strlen(url);
    while (length > 1 && strchr(" ,;", url[length - 1]))
        length--;
    bool lacks_scheme = url[0] != '/' && g_ascii_strncasecmp(url, "http", 4) != 0;
    return g_strdup_printf("%s%.*s", lacks_scheme ? "//" : "", (int)length, url);
}

static bool read_text(const char *path, GPtrArray *urls, GError **error) {
    g_auto(GStrv) lines = sg_read_lines(path, error);
    if (!lines)
        return false;
    g_autoptr(GRegex) cell = g_regex_new(
        "(?:^|[,;\\t])[ \\x{A0}]*(?<quote>\"?) *(?<url>(?:https?://|/|www\\.).*?)[\\s\\x{A0}]*$",
        G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
    char separator = '\0';
    size_t before = urls->len;
    for (size_t i = 0; lines[i]; i++) {
        const char *line = g_strstrip(lines[i]);
        if (*line == '#' || !line[strspn(line, ",; \t\"")])
            continue;
        char *url = url_in(line, cell, separator);
        if (url)
            g_ptr_array_add(urls, url);
        else if (urls->len == before) /* A title or a header. */
            separator = line[strcspn(line, ",;")];
        else
            return sg_fail(error,
                           "%s:%zu: '%s' is no URL; write https://... or a path that starts with /",
                           path, i + 1, line);
    }
    return urls->len > before ||
           sg_fail(error, "%s holds no URL; write one on each line, as https://... or /path", path);
}

bool sg_url_list_read(const char *path, char ***urls, GError **error) {
    g_autoptr(GPtrArray) found = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    bool done = (sg_is_hdf5_file(path) ? read_store : read_text)(path, found, error);
    sg_strv_extend(urls, (char **)found->pdata);
    return done;
}
