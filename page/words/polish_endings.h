/* The forms of Polish words that the dictionary lacks, such as the terms of a trade. */
#pragma once

#include <glib.h>

/* Adds, as new strings, the folded `word` and each stem that it has if it is declined regularly. */
void sg_polish_guess_stems(const char *word, GPtrArray *stems);
