/* Splits text into words, and folds their letter case. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Bytes of a text, from `start` up to `end`. */
typedef struct {
    uint32_t start;
    uint32_t end;
} SgRange;

/* Moves `word` to the first word from `word->end` on in `text`, which is valid UTF-8. A word is a
 * run of letters and digits with their marks, or one character for which
 * sg_is_single_character_word holds. */
bool sg_word_next(const char *text, size_t length, SgRange *word);

/* Chinese, Japanese, Thai and their like put no spaces between words, and Korean none before its
 * particles. Their words are found as runs of characters, which no dictionary can cut wrongly. */
bool sg_is_single_character_word(gunichar character);

/* A new string that is the same for all letter cases, widths and ligatures of `word`. Of ASCII it
 * holds only small letters and digits, and it is never empty. */
char *sg_word_fold(const char *word, size_t length);
