/* Tells the language of a text whose page declares a wrong one, as themes do, or none. */
#pragma once

#include <stddef.h>

enum { SG_LANGUAGE_SAMPLE_LENGTH = 800 }; /* The bytes that are enough. */

/* The code of the language of `sample`, if that is plainly not the one of `tag`; otherwise NULL. An
 * empty tag stands for English. `sample` is valid UTF-8. */
const char *sg_guess_other_language(const char *sample, const char *tag);
