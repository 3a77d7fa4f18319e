#include "page/words/polish_endings.h"

#include <string.h>

enum { MIN_STEM_CHARACTERS = 5 };

/* The endings of nouns and adjectives, and what each leaves on the stem. */
static const struct {
    const char *endings;
    const char *stem_end;
} declension[] = {
    {" a ą e ę i o u y em om ów ach ami owi owie ie ia ią ię iu ii iem iom iów iach iami iowi "
     "ej ym im ego emu ych ich ymi imi iej iego iemu ",
     ""},
    /* A consonant that softens in the locative, and an "e" that only the bare stem has. */
    {" cie ", "t"},
    {" ście ", "st"},
    {" dzie ", "d"},
    {" rze er ", "r"},
    {" le ", "ł"},
    {" ce ek ", "k"},
    {" dze ", "g"},
    {" ec iec ", "c"},
    {" el iel ", "l"},
    {" ń eń ień ", "n"},
    {" ć ", "c"},
    {" ór orze ", "or"},
    {" ód ", "od"},
};

void sg_polish_guess_stems(const char *word, GPtrArray *stems) {
    g_ptr_array_add(stems, g_strdup(word));
    if (g_utf8_strlen(word, -1) < MIN_STEM_CHARACTERS)
        return;
    for (const char *at = g_utf8_offset_to_pointer(word, MIN_STEM_CHARACTERS - 1); *at;
         at = g_utf8_next_char(at)) {
        g_autofree char *ending = g_strconcat(" ", at, " ", NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(declension); i++) {
            if (!strstr(declension[i].endings, ending))
                continue;
            g_autofree char *stem =
                g_strdup_printf("%.*s%s", (int)(at - word), word, declension[i].stem_end);
            if (g_utf8_strlen(stem, -1) >= MIN_STEM_CHARACTERS)
                g_ptr_array_add(stems, g_steal_pointer(&stem));
        }
    }
}
