#include "page/words/languages.h"

#include <libstemmer.h>
#include <string.h>
#include <unicode/uloc.h>
#include <unicode/uversion.h>

struct SgLanguages {
    char *chosen; /* The tag that overrides those of all pages, or NULL. */
    GMutex mutex;
    GTree *by_code;
};

/* The new ISO 639 code in `tag`, or NULL. */
static char *code_of(const char *tag) {
    tag += strspn(tag, " ");
    g_autofree char *first = g_strndup(tag, strcspn(tag, "-_,; "));
    char code[ULOC_LANG_CAPACITY] = "";
    UErrorCode status = U_ZERO_ERROR;
    uloc_getLanguage(first, code, sizeof code - 1, &status);
    bool is_known = *first && U_SUCCESS(status) && g_strv_contains(uloc_getISOLanguages(), code);
    bool is_placeholder = g_strv_contains((const char *[]){"und", "mul", "zxx", NULL}, code);
    return is_known && !is_placeholder ? g_strdup(code) : NULL;
}

bool sg_is_language(const char *tag) {
    g_autofree char *code = code_of(tag);
    return code;
}

static const char *stemmer_of(const char *code) {
    /* These have no endings to strip, but their pages hold English words. */
    static const char *const uninflected[] = {"zh", "yue", "ja", "ko", "th",
                                              "lo", "km",  "my", "vi", NULL};
    if (g_strv_contains(uninflected, code))
        return "en";
    if (strcmp(code, "nb") == 0 || strcmp(code, "nn") == 0)
        return "no";
    struct sb_stemmer *stemmer = sb_stemmer_new(code, NULL);
    bool exists = stemmer;
    sb_stemmer_delete(stemmer);
    /* Polish uses its dictionary even where a newer Snowball has rules for it. */
    return exists && strcmp(code, "pl") != 0 ? code : NULL;
}

static void language_free(void *data) {
    SgLanguage *language = data;
    sg_dictionary_free(language->dictionary);
    g_free(language->code);
    g_free(language);
}

static int compare_codes(const void *a, const void *b, void *data) {
    (void)data;
    return strcmp(a, b);
}

SgLanguages *sg_languages_new(const char *chosen) {
    SgLanguages *languages = g_new0(SgLanguages, 1);
    languages->chosen = chosen && sg_is_language(chosen) ? g_strdup(chosen) : NULL;
    g_mutex_init(&languages->mutex);
    languages->by_code = g_tree_new_full(compare_codes, NULL, NULL, language_free);
    return languages;
}

void sg_languages_free(SgLanguages *languages) {
    if (!languages)
        return;
    g_tree_unref(languages->by_code);
    g_mutex_clear(&languages->mutex);
    g_free(languages->chosen);
    g_free(languages);
}

const char *sg_languages_tag(const SgLanguages *languages, const char *tag) {
    return languages->chosen ? languages->chosen : tag;
}

const SgLanguage *sg_languages_get(SgLanguages *languages, const char *tag) {
    g_autofree char *named = code_of(sg_languages_tag(languages, tag));
    const char *code = named ? named : "en";
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&languages->mutex);
    SgLanguage *language = g_tree_lookup(languages->by_code, code);
    if (!language) {
        language = g_new(SgLanguage, 1);
        language->code = g_strdup(code);
        language->snowball = stemmer_of(language->code);
        language->dictionary = language->snowball ? NULL : sg_dictionary_open(code);
        g_tree_insert(languages->by_code, language->code, language);
    }
    return language;
}

static gboolean warn_if_lacking(void *code, void *value, void *warnings) {
    static const char *const older_packages[] = {"eo", "et", "fa", "fo", "sq", "tl", NULL};
    const SgLanguage *language = value;
    if (language->snowball || language->dictionary)
        return FALSE;
    g_autofree char *warning = g_strdup_printf(
        "there is no dictionary for the language '%s', so its words match only as written; "
        "install %s-%s",
        language->code, g_strv_contains(older_packages, code) ? "myspell" : "hunspell",
        language->code);
    g_strv_builder_add(warnings, warning);
    return FALSE;
}

GStrv sg_languages_warnings(SgLanguages *languages) {
    g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&languages->mutex);
    g_tree_foreach(languages->by_code, warn_if_lacking, warnings);
    return g_strv_builder_end(warnings);
}

/* Snowball tells no version, but its releases differ in their lists of stemmers. */
char *sg_language_version(const SgLanguage *language) {
    return g_strdup_printf("%s, ICU " U_ICU_VERSION ", Snowball of %u, %s", language->code,
                           g_strv_length((char **)sb_stemmer_list()),
                           language->dictionary ? sg_dictionary_version(language->dictionary)
                                                : "no dictionary");
}
