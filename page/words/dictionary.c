#include "page/words/dictionary.h"

#include "page/words/words.h"

#include <glob.h>
#include <hunspell.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_CACHED_WORDS = 400000 };

struct SgDictionary {
    char *affixes;
    char *words;
    char *edition;
    const char *negation; /* A prefix that the dictionary takes for inflection, or NULL. */
    GMutex mutex;
    Hunhandle *hunspell; /* Loaded for the first word, as that takes a tenth of a second. */
    GHashTable *cache;   /* Stems by word. It is shared, since Hunspell runs under the mutex. */
};

static GStrv folders_to_search(void) {
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    const char *path = g_getenv("DICPATH");
    g_auto(GStrv) named = g_strsplit(path ? path : "", ":", -1);
    g_strv_builder_addv(folders, (const char **)named);
    g_autofree char *own = g_build_filename(g_get_user_data_dir(), "hunspell", NULL);
    g_strv_builder_add(folders, own);
    for (const char *const *data = g_get_system_data_dirs(); *data; data++) {
        g_autofree char *shared = g_build_filename(*data, "hunspell", NULL);
        g_strv_builder_add(folders, shared);
    }
    return g_strv_builder_end(folders);
}

/* Hunspell itself takes missing files for an empty dictionary. */
static bool describe_file(const char *path, GString *edition) {
    struct stat file;
    if (access(path, R_OK) != 0 || stat(path, &file) != 0)
        return false;
    g_string_append_printf(edition, "%s %jd %jd ", path, (intmax_t)file.st_size,
                           (intmax_t)file.st_ctime);
    return true;
}

static SgDictionary *open_in(const char *folder, const char *code) {
    g_autofree char *pattern = g_strdup_printf("%s/%s{,_*}.aff", folder, code);
    glob_t found = {0};
    g_autofree char *affixes =
        glob(pattern, GLOB_BRACE, NULL, &found) == 0 ? g_strdup(found.gl_pathv[0]) : NULL;
    globfree(&found);
    if (!affixes)
        return NULL;
    g_autofree char *words =
        g_strdup_printf("%.*sdic", (int)(strlen(affixes) - strlen("aff")), affixes);
    g_autoptr(GString) edition = g_string_new(NULL);
    if (!describe_file(affixes, edition) || !describe_file(words, edition))
        return NULL;
    SgDictionary *dictionary = g_new0(SgDictionary, 1);
    dictionary->affixes = g_steal_pointer(&affixes);
    dictionary->words = g_steal_pointer(&words);
    dictionary->edition = g_strdup(edition->str);
    dictionary->negation = strcmp(code, "pl") == 0 ? "nie" : NULL;
    g_mutex_init(&dictionary->mutex);
    dictionary->cache =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    return dictionary;
}

SgDictionary *sg_dictionary_open(const char *code) {
    g_auto(GStrv) folders = folders_to_search();
    SgDictionary *dictionary = NULL;
    for (char **folder = folders; *folder && !dictionary; folder++)
        dictionary = open_in(*folder, code);
    return dictionary;
}

void sg_dictionary_free(SgDictionary *dictionary) {
    if (!dictionary)
        return;
    if (dictionary->hunspell)
        Hunspell_destroy(dictionary->hunspell);
    g_mutex_clear(&dictionary->mutex);
    g_hash_table_unref(dictionary->cache);
    g_free(dictionary->affixes);
    g_free(dictionary->words);
    g_free(dictionary->edition);
    g_free(dictionary);
}

const char *sg_dictionary_version(const SgDictionary *dictionary) {
    return dictionary->edition;
}

/* For a capitalised word, Hunspell finds both common words and names. */
static char *capitalized(const char *word) {
    char initial[7] = "";
    g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(word)), initial);
    return g_strconcat(initial, g_utf8_next_char(word), NULL);
}

/* "Nieograniczony" is the opposite of "ograniczony", not a form of it. */
static char *keep_negation(const SgDictionary *dictionary, const char *word, const char *stem) {
    const char *prefix = dictionary->negation;
    bool is_lost = prefix && g_str_has_prefix(word, prefix) && !g_str_has_prefix(stem, prefix);
    return g_strconcat(is_lost ? prefix : "", stem, NULL);
}

static GStrv stem_with_hunspell(SgDictionary *dictionary, const char *word) {
    if (!dictionary->hunspell)
        dictionary->hunspell = Hunspell_create(dictionary->affixes, dictionary->words);
    const char *encoding = Hunspell_get_dic_encoding(dictionary->hunspell);
    g_autofree char *name = capitalized(word);
    g_autofree char *encoded = g_convert(name, -1, encoding, "UTF-8", NULL, NULL, NULL);
    char **found = NULL;
    size_t kept = 0;
    int count = encoded ? Hunspell_stem(dictionary->hunspell, &found, encoded) : 0;
    GStrv stems = g_new0(char *, (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        g_autofree char *stem = g_convert(found[i], -1, "UTF-8", encoding, NULL, NULL, NULL);
        SgRange first = {0};
        if (!stem || !sg_word_next(stem, strlen(stem), &first))
            continue;
        g_autofree char *folded = sg_word_fold(stem + first.start, first.end - first.start);
        stems[kept++] = keep_negation(dictionary, word, folded);
    }
    Hunspell_free_list(dictionary->hunspell, &found, count);
    return stems;
}

void sg_dictionary_stem(SgDictionary *dictionary, const char *word, GPtrArray *stems) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&dictionary->mutex);
    if (g_hash_table_size(dictionary->cache) > MAX_CACHED_WORDS)
        g_hash_table_remove_all(dictionary->cache);
    GStrv found = g_hash_table_lookup(dictionary->cache, word);
    if (!found) {
        found = stem_with_hunspell(dictionary, word);
        g_hash_table_insert(dictionary->cache, g_strdup(word), found);
    }
    for (; *found; found++)
        g_ptr_array_add(stems, g_strdup(*found));
}
