#include "crawl/folder/tally.h"

#include <string.h>

SgTally *sg_tally_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

void sg_tally_add(SgTally *tally, char *text) {
    if (text)
        g_hash_table_insert(tally, text, GUINT_TO_POINTER(sg_tally_count(tally, text) + 1));
}

unsigned sg_tally_count(SgTally *tally, const char *text) {
    return text ? GPOINTER_TO_UINT(g_hash_table_lookup(tally, text)) : 0;
}

const char *sg_tally_winner(SgTally *tally) {
    const char *winner = NULL;
    unsigned most = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, tally);
    for (void *text, *votes; g_hash_table_iter_next(&iterator, &text, &votes);) {
        unsigned count = GPOINTER_TO_UINT(votes);
        if (!winner || count > most || (count == most && strcmp(text, winner) < 0)) {
            winner = text;
            most = count;
        }
    }
    return winner;
}
