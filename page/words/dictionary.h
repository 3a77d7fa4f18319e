/* Hunspell's dictionaries, for the languages whose inflection Snowball does not know. */
#pragma once

#include <glib.h>

/* Threads may share one. */
typedef struct SgDictionary SgDictionary;

/* The dictionary for a code such as "pl", from the folders in DICPATH or from `hunspell` in the
 * XDG data folders. NULL if there is none. */
SgDictionary *sg_dictionary_open(const char *code);
void sg_dictionary_free(SgDictionary *dictionary);

/* Adds new, folded strings to `stems`: none if the folded `word` is unknown, and at times several.
 */
void sg_dictionary_stem(SgDictionary *dictionary, const char *word, GPtrArray *stems);

/* A text that changes when the dictionary's files do. */
const char *sg_dictionary_version(const SgDictionary *dictionary);
