#include "page/hreflang.h"

#include "page/strings.h"

#include <glib.h>
#include <string.h>
#include <unicode/uloc.h>

static bool is_listed(const char *const *list, const char *code) {
    for (; *list; list++)
        if (g_ascii_strcasecmp(*list, code) == 0)
            return true;
    return false;
}

static bool consists_of(const char *text, unsigned classes, size_t shortest, size_t longest) {
    size_t length = 0;
    while (g_ascii_table[(guchar)text[length]] & classes)
        length++;
    return !text[length] && length >= shortest && length <= longest;
}

/* Search engines still take the withdrawn codes of Hebrew and Indonesian. */
static bool is_language(const char *code) {
    char lower[4] = "";
    for (size_t i = 0; i + 1 < sizeof lower && code[i]; i++)
        lower[i] = g_ascii_tolower(code[i]);
    /* A language that has a code of two letters must go by that: ICU shortens "eng" to "en". */
    char usual[ULOC_LANG_CAPACITY] = "";
    UErrorCode status = U_ZERO_ERROR;
    uloc_getLanguage(lower, usual, sizeof usual, &status);
    return (is_listed(uloc_getISOLanguages(), code) && g_str_equal(lower, usual)) ||
           (strlen(code) == 2 && sg_list_has_word("iw in", code));
}

bool sg_hreflang_is_valid(const char *code) {
    if (g_ascii_strcasecmp(code, "x-default") == 0)
        return true;
    g_auto(GStrv) subtags = g_strsplit(code, "-", -1);
    char **next = subtags;
    if (!*next || !is_language(*next++))
        return false;
    if (*next && consists_of(*next, G_ASCII_ALPHA, 4, 4))
        next++;
    if (*next &&
        (is_listed(uloc_getISOCountries(), *next) || consists_of(*next, G_ASCII_DIGIT, 3, 3)))
        next++;
    while (*next &&
           (consists_of(*next, G_ASCII_ALNUM, 5, 8) || consists_of(*next, G_ASCII_DIGIT, 4, 4)))
        next++; /* A variant, as in "ca-valencia". */
    return !*next;
}

char *sg_hreflang_corrected(const char *code) {
    /* A country in place of its language. */
    static const char *const languages[][2] = {
        {"cn", "zh"}, {"cz", "cs"},    {"dk", "da"},    {"gr", "el"}, {"jp", "ja"},
        {"ua", "uk"}, {"us", "en-US"}, {"gb", "en-GB"}, {"vn", "vi"}, {"default", "x-default"}};
    g_autofree char *hyphenated = g_strstrip(g_strdelimit(g_strdup(code), "_", '-'));
    g_auto(GStrv) parts = g_strsplit(hyphenated, "-", 2);
    if (!parts[0])
        return NULL;
    const char *language = parts[0];
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
        if (g_ascii_strcasecmp(parts[0], languages[i][0]) == 0)
            language = languages[i][1];
    const char *region = parts[1] && g_ascii_strcasecmp(parts[1], "UK") == 0 ? "GB" : parts[1];
    g_autofree char *corrected = g_strjoin("-", language, region, NULL);
    return sg_hreflang_is_valid(corrected) ? g_steal_pointer(&corrected) : NULL;
}
