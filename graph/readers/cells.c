#include "graph/readers/cells.h"

#include "page/strings.h"

#include <glib.h>
#include <string.h>

static const char page_extensions[] = "html htm xhtml shtml php asp aspx jsp cfm cgi";
static const char file_extensions[] =
    "pdf doc docx xls xlsx ppt pptx odt ods odp rtf txt csv xml json ics epub zip gz tgz rar 7z "
    "exe "
    "dmg jpg jpeg png gif webp avif svg ico tif tiff mp3 mp4 wav mov avi webm css js";

/* Whether the first `length` bytes end in a dot and one of the `extensions`. */
static bool ends_in(const char *text, size_t length, const char *extensions) {
    const char *dot = memrchr(text, '.', length);
    g_autofree char *ending = dot ? g_strndup(dot + 1, (size_t)(text + length - dot - 1)) : NULL;
    return ending && *ending && sg_list_has_word(extensions, ending);
}

bool sg_has_file_extension(const char *address) {
    const char *scheme_end = strstr(address, "://");
    const char *path = scheme_end ? strchrnul(scheme_end + strlen("://"), '/') : address;
    return ends_in(path, strcspn(path, "?#"), file_extensions);
}

static bool is_letter(char byte) {
    return g_ascii_isalpha(byte) || (unsigned char)byte >= 0x80;
}

static bool is_host(const char *text, size_t length) {
    g_autofree char *host = g_strndup(text, length);
    const char *port = strchr(host, ':');
    if (port && (!port[1] || port[1 + strspn(port + 1, "0123456789")]))
        return false;
    host[strcspn(host, ":")] = '\0';
    for (const char *byte = host; *byte; byte++)
        if (!is_letter(*byte) && !g_ascii_isdigit(*byte) && !strchr("-_.", *byte))
            return false;
    const char *dot = strrchr(host, '.');
    bool is_name = dot && *host != '.' && is_letter(dot[1]) && dot[2];
    return is_name || g_hostname_is_ip_address(host) || g_str_equal(host, "localhost");
}

static bool is_number(const char *text) {
    return strpbrk(text, "0123456789") && !text[strspn(text, "0123456789 .,:/+-()%<>$€£\u00A0")];
}

static SgCellKind kind_of_word(const char *text) {
    size_t first_part = strcspn(text, "/?#");
    if (memchr(text, '@', first_part))
        return strchr(strchr(text, '@'), '.') ? SG_CELL_EMAIL : SG_CELL_TEXT;
    if (ends_in(text, first_part, page_extensions) || ends_in(text, first_part, file_extensions))
        return SG_CELL_RELATIVE_PATH;
    if (is_host(text, first_part))
        return SG_CELL_HOST;
    if (is_number(text))
        return SG_CELL_NUMBER;
    bool is_path = text[first_part] == '/' && first_part > 0 && !memchr(text, ':', first_part) &&
                   g_ascii_strcasecmp(text, "n/a") != 0;
    return is_path ? SG_CELL_RELATIVE_PATH : SG_CELL_TEXT;
}

SgCellKind sg_cell_kind(const char *text) {
    if (!*text)
        return SG_CELL_EMPTY;
    if (g_ascii_strncasecmp(text, "http://", strlen("http://")) == 0 ||
        g_ascii_strncasecmp(text, "https://", strlen("https://")) == 0)
        return SG_CELL_URL;
    if (*text == '/')
        return SG_CELL_PATH;
    if (strchr(text, ' '))
        return is_number(text) ? SG_CELL_NUMBER : SG_CELL_TEXT;
    return kind_of_word(text);
}
