/* A GHashTable as a counter: its values are how often each key was added. */
#pragma once

#include <glib.h>

static inline unsigned sg_count_of(GHashTable *counts, const void *key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
}

/* Adds one, and returns the new count. */
static inline unsigned sg_count_up(GHashTable *counts, const void *key) {
    unsigned count = sg_count_of(counts, key) + 1;
    g_hash_table_insert(counts, (void *)key, GUINT_TO_POINTER(count));
    return count;
}
