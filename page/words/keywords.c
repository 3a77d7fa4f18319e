#include "page/words/keywords.h"

#include "page/strings.h"

static unsigned look_up(GHashTable *index, const char *word) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(index, word));
}

static GHashTable *build_index(const SgKeywords *keywords) {
    GHashTable *index = g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < keywords->list_count; i++) {
        g_auto(GStrv) words = g_strsplit(keywords->lists[i].words, " ", -1);
        for (char **word = words; *word; word++) {
            unsigned flags = look_up(index, *word) | keywords->lists[i].flag;
            g_hash_table_insert(index, g_strdup(*word), GUINT_TO_POINTER(flags));
        }
    }
    return index;
}

unsigned sg_keyword_flags(SgKeywords *keywords, const char *word) {
    if (g_once_init_enter(&keywords->index))
        g_once_init_leave(&keywords->index, build_index(keywords));
    return look_up(keywords->index, word);
}
