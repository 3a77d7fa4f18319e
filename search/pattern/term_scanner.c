#include "search/pattern/term_scanner.h"

#include "graph/graph.h"

#include <string.h>

/* SgWord.note holds the offset of the word's list in Vocabulary.terms_of_words, or one of these. */
enum { NOT_LOOKED_UP, NO_TERMS, FIRST_LIST };

enum { MAX_PREFILTER_STRINGS = 8 };

/* The terms, stemmed for one language. The tables map a string to a GArray of term numbers. */
typedef struct {
    SgLexicon *lexicon;
    GHashTable *by_form[SG_PREFIX_FORM + 1];
    size_t longest_prefix;
    GArray *terms_of_words; /* Lists that each end with SG_NONE. */
} Vocabulary;

struct SgTermScanner {
    const SgPatterns *patterns;
    SgLanguages *languages;
    GHashTable *vocabularies; /* By SgLanguage. */
    GHashTable *forms;
    char *tag;
    Vocabulary *vocabulary;
    GPtrArray *occurrences; /* A GArray for each term. */
    GArray *found_terms;
    GPtrArray *prefilter; /* Substrings, one of which is in every form of every term; or NULL. */
    GString *lowered;
};

static GArray *numbers_new(void) {
    return g_array_new(FALSE, TRUE, sizeof(uint32_t));
}

static void index_term(Vocabulary *vocabulary, const SgTerm *term, const char *key) {
    GHashTable *table = vocabulary->by_form[term->form];
    GArray *numbers = g_hash_table_lookup(table, key);
    if (!numbers)
        g_hash_table_insert(table, g_strdup(key), numbers = numbers_new());
    g_array_append_val(numbers, term->number);
    if (term->form == SG_PREFIX_FORM)
        vocabulary->longest_prefix = MAX(vocabulary->longest_prefix, strlen(key));
}

static Vocabulary *vocabulary_new(const SgPatterns *patterns, const SgLanguage *language) {
    Vocabulary *vocabulary = g_new0(Vocabulary, 1);
    vocabulary->lexicon = sg_lexicon_new(language);
    vocabulary->terms_of_words = g_array_set_size(numbers_new(), FIRST_LIST);
    for (SgWordForm form = 0; form <= SG_PREFIX_FORM; form++)
        vocabulary->by_form[form] =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < patterns->terms->len; i++) {
        const SgTerm *term = patterns->terms->pdata[i];
        const SgWord *word =
            sg_lexicon_look_up(vocabulary->lexicon, term->word, strlen(term->word));
        const char *const *keys = term->form == SG_ANY_FORM
                                      ? sg_lexicon_stems(vocabulary->lexicon, word)
                                      : (const char *[]){word->folded, NULL};
        for (; *keys; keys++)
            index_term(vocabulary, term, *keys);
    }
    return vocabulary;
}

static void vocabulary_free(void *data) {
    Vocabulary *vocabulary = data;
    for (SgWordForm form = 0; form <= SG_PREFIX_FORM; form++)
        g_hash_table_unref(vocabulary->by_form[form]);
    g_array_unref(vocabulary->terms_of_words);
    sg_lexicon_free(vocabulary->lexicon);
    g_free(vocabulary);
}

static void append_terms(Vocabulary *vocabulary, SgWordForm form, const char *key) {
    const GArray *numbers = g_hash_table_lookup(vocabulary->by_form[form], key);
    if (numbers)
        g_array_append_vals(vocabulary->terms_of_words, numbers->data, numbers->len);
}

static uint32_t find_terms_of_word(Vocabulary *vocabulary, const SgWord *word, GHashTable *forms) {
    uint32_t start = vocabulary->terms_of_words->len;
    if (!forms || g_hash_table_contains(forms, word->folded))
        for (const char *const *stem = sg_lexicon_stems(vocabulary->lexicon, word); *stem; stem++)
            append_terms(vocabulary, SG_ANY_FORM, *stem);
    append_terms(vocabulary, SG_EXACT_FORM, word->folded);
    g_autofree char *prefix = g_strndup(word->folded, vocabulary->longest_prefix);
    for (size_t length = strlen(prefix); length > 0; prefix[--length] = '\0')
        append_terms(vocabulary, SG_PREFIX_FORM, prefix);
    if (vocabulary->terms_of_words->len == start)
        return NO_TERMS;
    g_array_append_vals(vocabulary->terms_of_words, &(uint32_t){SG_NONE}, 1);
    return start;
}

static void add_to_prefilter(GPtrArray *prefilter, const char *form) {
    for (guint i = prefilter->len; i-- > 0;) {
        if (strstr(form, prefilter->pdata[i]))
            return;
        if (strstr(prefilter->pdata[i], form))
            g_ptr_array_remove_index_fast(prefilter, i);
    }
    g_ptr_array_add(prefilter, g_strdup(form));
}

/* A stem is usually a substring of its forms, so few strings are left. */
static GPtrArray *build_prefilter(const SgPatterns *patterns, GHashTable *forms) {
    g_autoptr(GPtrArray) prefilter = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter all;
    g_hash_table_iter_init(&all, forms);
    for (void *form; g_hash_table_iter_next(&all, &form, NULL);)
        add_to_prefilter(prefilter, form);
    for (size_t i = 0; i < patterns->terms->len; i++) {
        const SgTerm *term = patterns->terms->pdata[i];
        g_autofree char *folded = sg_word_fold(term->word, strlen(term->word));
        add_to_prefilter(prefilter, folded);
    }
    return prefilter->len <= MAX_PREFILTER_STRINGS ? g_steal_pointer(&prefilter) : NULL;
}

SgTermScanner *sg_term_scanner_new(const SgPatterns *patterns, SgLanguages *languages,
                                   GHashTable *forms) {
    SgTermScanner *scanner = g_new(SgTermScanner, 1);
    *scanner = (SgTermScanner){
        .patterns = patterns,
        .languages = languages,
        .forms = forms,
        .vocabularies = g_hash_table_new_full(NULL, NULL, NULL, vocabulary_free),
        .occurrences = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
        .found_terms = numbers_new(),
        .prefilter = forms ? build_prefilter(patterns, forms) : NULL,
        .lowered = g_string_new(NULL),
    };
    for (size_t i = 0; i < patterns->terms->len; i++)
        g_ptr_array_add(scanner->occurrences, g_array_new(FALSE, FALSE, sizeof(SgTermOccurrence)));
    return scanner;
}

void sg_term_scanner_free(SgTermScanner *scanner) {
    g_hash_table_unref(scanner->vocabularies);
    g_free(scanner->tag);
    g_ptr_array_unref(scanner->occurrences);
    g_array_unref(scanner->found_terms);
    g_clear_pointer(&scanner->prefilter, g_ptr_array_unref);
    g_string_free(scanner->lowered, TRUE);
    g_free(scanner);
}

void sg_term_scanner_set_language(SgTermScanner *scanner, const char *tag) {
    if (g_strcmp0(scanner->tag, tag) == 0 && !sg_lexicon_is_full(scanner->vocabulary->lexicon))
        return;
    g_free(scanner->tag);
    scanner->tag = g_strdup(tag);
    const SgLanguage *language = sg_languages_get(scanner->languages, tag);
    scanner->vocabulary = g_hash_table_lookup(scanner->vocabularies, language);
    if (scanner->vocabulary && !sg_lexicon_is_full(scanner->vocabulary->lexicon))
        return;
    scanner->vocabulary = vocabulary_new(scanner->patterns, language);
    g_hash_table_insert(scanner->vocabularies, (void *)language, scanner->vocabulary);
}

static void add_occurrence(SgTermScanner *scanner, uint32_t term, SgTermOccurrence occurrence) {
    GArray *occurrences = scanner->occurrences->pdata[term];
    if (occurrences->len == 0)
        g_array_append_val(scanner->found_terms, term);
    /* A word can share several stems with one term. */
    else if (g_array_index(occurrences, SgTermOccurrence, occurrences->len - 1).position ==
             occurrence.position)
        return;
    g_array_append_val(occurrences, occurrence);
}

/* A substring search is much faster than tokenising. Only ASCII can be lower-cased bytewise, so
 * other text always passes. */
static bool may_have_terms(SgTermScanner *scanner, const char *text, size_t length) {
    if (!scanner->prefilter)
        return true;
    char *lowered = g_string_set_size(scanner->lowered, length)->str;
    unsigned char all_bits = 0;
    for (size_t i = 0; i < length; i++) {
        all_bits |= (unsigned char)text[i];
        lowered[i] = (char)(text[i] | 0x20);
    }
    bool may = all_bits >= 0x80;
    for (guint i = 0; i < scanner->prefilter->len && !may; i++)
        may = strstr(lowered, scanner->prefilter->pdata[i]);
    return may;
}

const GArray *sg_term_scanner_read(SgTermScanner *scanner, const char *text, size_t length) {
    for (guint i = 0; i < scanner->found_terms->len; i++)
        g_array_set_size(
            scanner->occurrences->pdata[g_array_index(scanner->found_terms, uint32_t, i)], 0);
    g_array_set_size(scanner->found_terms, 0);
    if (scanner->occurrences->len == 0 || !may_have_terms(scanner, text, length))
        return scanner->found_terms;
    Vocabulary *vocabulary = scanner->vocabulary;
    uint32_t position = 0;
    for (SgRange range = {0}; sg_word_next(text, length, &range); position++) {
        SgWord *word = sg_lexicon_word(vocabulary->lexicon, text, length, range);
        if (word->note == NOT_LOOKED_UP)
            word->note = find_terms_of_word(vocabulary, word, scanner->forms);
        if (word->note == NO_TERMS)
            continue;
        const uint32_t *term = &g_array_index(vocabulary->terms_of_words, uint32_t, word->note);
        for (; *term != SG_NONE; term++)
            add_occurrence(scanner, *term, (SgTermOccurrence){position, range});
    }
    return scanner->found_terms;
}

const GArray *sg_term_scanner_occurrences(const SgTermScanner *scanner, const SgTerm *term) {
    return scanner->occurrences->pdata[term->number];
}
