#include "page/words/words.h"

#include <string.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uscript.h>

enum { FIRST_THAI = 0x0E00, DOT_ABOVE = 0x0307 };

typedef enum { SEPARATOR, LETTER, MARK, STANDALONE } CharClass;

bool sg_is_single_character_word(gunichar character) {
    UChar32 c = (UChar32)character;
    if (c < FIRST_THAI)
        return false;
    return u_getIntPropertyValue(c, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT ||
           uscript_hasScript(c, USCRIPT_HAN) || uscript_hasScript(c, USCRIPT_HIRAGANA) ||
           uscript_hasScript(c, USCRIPT_KATAKANA) || uscript_hasScript(c, USCRIPT_HANGUL);
}

static CharClass class_beyond_ascii(gunichar character) {
    UChar32 c = (UChar32)character;
    uint32_t category = U_GET_GC_MASK(c);
    int32_t kind = u_getIntPropertyValue(c, UCHAR_GRAPHEME_CLUSTER_BREAK);
    if ((category & U_GC_M_MASK) || kind == U_GCB_EXTEND || kind == U_GCB_ZWJ || kind == U_GCB_V ||
        kind == U_GCB_T)
        return MARK;
    if (!(category & (U_GC_L_MASK | U_GC_ND_MASK | U_GC_NL_MASK)))
        return SEPARATOR;
    return sg_is_single_character_word(character) ? STANDALONE : LETTER;
}

static inline CharClass class_at(const char *at) {
    if (G_LIKELY((unsigned char)*at < 0x80))
        return g_ascii_isalnum(*at) ? LETTER : SEPARATOR;
    return class_beyond_ascii(g_utf8_get_char(at));
}

/* Looking up each length, as g_utf8_next_char does, would halve the speed on ASCII. */
static inline const char *step(const char *at) {
    return G_LIKELY((unsigned char)*at < 0x80) ? at + 1 : g_utf8_next_char(at);
}

bool sg_word_next(const char *text, size_t length, SgRange *word) {
    const char *end = text + length;
    const char *at = text + word->end;
    CharClass first = SEPARATOR;
    while (at < end && (first = class_at(at)) != LETTER && first != STANDALONE)
        at = step(at);
    if (at >= end)
        return false;
    word->start = (uint32_t)(at - text);
    for (at = step(at); at < end; at = step(at)) {
        while (first == LETTER && at < end && g_ascii_isalnum(*at))
            at++;
        CharClass char_class = at < end ? class_at(at) : SEPARATOR;
        if (char_class != MARK && (char_class != LETTER || first != LETTER))
            break;
    }
    word->end = (uint32_t)(at - text);
    return true;
}

/* Normalising can bring in spaces and signs, and turns the Turkish İ into an i with a second dot.
 */
static int32_t drop_added_characters(UChar *units, int32_t count) {
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        bool is_sign = units[i] < 0x80 && !g_ascii_isalnum(units[i]);
        if (!is_sign && !(units[i] == DOT_ABOVE && kept > 0 && units[kept - 1] == 'i'))
            units[kept++] = units[i];
    }
    return kept;
}

char *sg_word_fold(const char *word, size_t length) {
    g_autofree char *lowered = g_ascii_strdown(word, (gssize)length);
    if (g_str_is_ascii(lowered))
        return g_steal_pointer(&lowered);
    glong count;
    g_autofree UChar *units = g_utf8_to_utf16(lowered, -1, NULL, &count, NULL);
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *folder = unorm2_getNFKCCasefoldInstance(&status);
    int32_t needed = unorm2_normalize(folder, units, (int32_t)count, NULL, 0, &status);
    g_autofree UChar *folded = g_new0(UChar, (size_t)needed + 1);
    status = U_ZERO_ERROR;
    unorm2_normalize(folder, units, (int32_t)count, folded, needed + 1, &status);
    int32_t kept = drop_added_characters(folded, needed);
    return kept > 0 ? g_utf16_to_utf8(folded, kept, NULL, NULL, NULL) : g_steal_pointer(&lowered);
}
