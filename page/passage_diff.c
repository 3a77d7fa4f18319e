#include "page/passage_diff.h"

#include <stdint.h>

GArray *sg_extra_passages(const GArray *these, const GArray *those) {
    g_autoptr(GHashTable) unmatched = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < those->len; i++) {
        int64_t *hash = &g_array_index(those, int64_t, i);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(unmatched, hash));
        g_hash_table_insert(unmatched, hash, GUINT_TO_POINTER(count + 1));
    }
    GArray *places = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < these->len; i++) {
        int64_t *hash = &g_array_index(these, int64_t, i);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(unmatched, hash));
        if (count > 0)
            g_hash_table_insert(unmatched, hash, GUINT_TO_POINTER(count - 1));
        else
            g_array_append_val(places, i);
    }
    return places;
}
