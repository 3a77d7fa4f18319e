/* Votes for strings. */
#pragma once

#include <glib.h>

typedef GHashTable SgTally;

SgTally *sg_tally_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgTally, g_hash_table_unref)

/* Takes `text`. NULL counts for nothing. */
void sg_tally_add(SgTally *tally, char *text);
unsigned sg_tally_count(SgTally *tally, const char *text);

/* The string with the most votes, which the tally owns; among equals the first in the alphabet.
 * NULL if there was no vote. */
const char *sg_tally_winner(SgTally *tally);
