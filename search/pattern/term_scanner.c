#include "search/pattern/term_scanner.h"

#include "graph/graph.h"

#include <string.h>

/* A word's note is where its terms begin in Vocabulary.terms_of_words, unless it is one of these.
 */
enum { UNEXAMINED, NO_TERMS, FIRST_LIST };

enum { MOST_NEEDLES = 8 };

/* The terms as one language sees them. The tables lead from a text to a GArray of term numbers. */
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
    GArray *seen;
    GPtrArray *needles; /* Every form of every term holds one of these; NULL if none are known. */
    GString *lowered;
};

static GArray *numbers_new(void) {
    return g_array_new(FALSE, TRUE, sizeof(uint32_t));
}

static void file_term(Vocabulary *vocabulary, const SgTerm *term, const char *key) {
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
    for (SgForm form = 0; form <= SG_PREFIX_FORM; form++)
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
            file_term(vocabulary, term, *keys);
    }
    return vocabulary;
}

static void vocabulary_free(void *data) {
    Vocabulary *vocabulary = data;
    for (SgForm form = 0; form <= SG_PREFIX_FORM; form++)
        g_hash_table_unref(vocabulary->by_form[form]);
    g_array_unref(vocabulary->terms_of_words);
    sg_lexicon_free(vocabulary->lexicon);
    g_free(vocabulary);
}

static void list_terms(Vocabulary *vocabulary, SgForm form, const char *key) {
    const GArray *numbers = g_hash_table_lookup(vocabulary->by_form[form], key);
    if (numbers)
        g_array_append_vals(vocabulary->terms_of_words, numbers->data, numbers->len);
}

static uint32_t examine(Vocabulary *vocabulary, const SgWord *word, GHashTable *forms) {
    uint32_t start = vocabulary->terms_of_words->len;
    if (!forms || g_hash_table_contains(forms, word->folded))
        for (const char *const *stem = sg_lexicon_stems(vocabulary->lexicon, word); *stem; stem++)
            list_terms(vocabulary, SG_ANY_FORM, *stem);
    list_terms(vocabulary, SG_EXACT_FORM, word->folded);
    g_autofree char *prefix = g_strndup(word->folded, vocabulary->longest_prefix);
    for (size_t length = strlen(prefix); length > 0; prefix[--length] = '\0')
        list_terms(vocabulary, SG_PREFIX_FORM, prefix);
    if (vocabulary->terms_of_words->len == start)
        return NO_TERMS;
    g_array_append_vals(vocabulary->terms_of_words, &(uint32_t){SG_NONE}, 1);
    return start;
}

static void add_needle(GPtrArray *needles, const char *form) {
    for (guint i = needles->len; i-- > 0;) {
        if (strstr(form, needles->pdata[i]))
            return;
        if (strstr(needles->pdata[i], form))
            g_ptr_array_remove_index_fast(needles, i);
    }
    g_ptr_array_add(needles, g_strdup(form));
}

/* A stem is mostly part of its forms, so few are left. */
static GPtrArray *choose_needles(const SgPatterns *patterns, GHashTable *forms) {
    g_autoptr(GPtrArray) needles = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter all;
    g_hash_table_iter_init(&all, forms);
    for (void *form; g_hash_table_iter_next(&all, &form, NULL);)
        add_needle(needles, form);
    for (size_t i = 0; i < patterns->terms->len; i++) {
        const SgTerm *term = patterns->terms->pdata[i];
        g_autofree char *folded = sg_word_fold(term->word, strlen(term->word));
        add_needle(needles, folded);
    }
    return needles->len <= MOST_NEEDLES ? g_steal_pointer(&needles) : NULL;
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
        .seen = numbers_new(),
        .needles = forms ? choose_needles(patterns, forms) : NULL,
        .lowered = g_string_new(NULL),
    };
    for (size_t i = 0; i < patterns->terms->len; i++)
        g_ptr_array_add(scanner->occurrences, g_array_new(FALSE, FALSE, sizeof(SgOccurrence)));
    return scanner;
}

void sg_term_scanner_free(SgTermScanner *scanner) {
    g_hash_table_unref(scanner->vocabularies);
    g_free(scanner->tag);
    g_ptr_array_unref(scanner->occurrences);
    g_array_unref(scanner->seen);
    g_clear_pointer(&scanner->needles, g_ptr_array_unref);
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

static void note_occurrence(SgTermScanner *scanner, uint32_t term, SgOccurrence occurrence) {
    GArray *occurrences = scanner->occurrences->pdata[term];
    if (occurrences->len == 0)
        g_array_append_val(scanner->seen, term);
    /* A word can share several stems with one term. */
    else if (g_array_index(occurrences, SgOccurrence, occurrences->len - 1).position ==
             occurrence.position)
        return;
    g_array_append_val(occurrences, occurrence);
}

/* Much faster than cutting the text into words. Only ASCII folds byte by byte. */
static bool may_have_terms(SgTermScanner *scanner, const char *text, size_t length) {
    if (!scanner->needles)
        return true;
    char *lowered = g_string_set_size(scanner->lowered, length)->str;
    unsigned char all_bits = 0;
    for (size_t i = 0; i < length; i++) {
        all_bits |= (unsigned char)text[i];
        lowered[i] = (char)(text[i] | 0x20);
    }
    bool may = all_bits >= 0x80;
    for (guint i = 0; i < scanner->needles->len && !may; i++)
        may = strstr(lowered, scanner->needles->pdata[i]);
    return may;
}

const GArray *sg_term_scanner_read(SgTermScanner *scanner, const char *text, size_t length) {
    for (guint i = 0; i < scanner->seen->len; i++)
        g_array_set_size(scanner->occurrences->pdata[g_array_index(scanner->seen, uint32_t, i)], 0);
    g_array_set_size(scanner->seen, 0);
    if (scanner->occurrences->len == 0 || !may_have_terms(scanner, text, length))
        return scanner->seen;
    Vocabulary *vocabulary = scanner->vocabulary;
    uint32_t position = 0;
    for (SgRange range = {0}; sg_word_next(text, length, &range); position++) {
        SgWord *word = sg_lexicon_word(vocabulary->lexicon, text, length, range);
        if (word->note == UNEXAMINED)
            word->note = examine(vocabulary, word, scanner->forms);
        if (word->note == NO_TERMS)
            continue;
        const uint32_t *term = &g_array_index(vocabulary->terms_of_words, uint32_t, word->note);
        for (; *term != SG_NONE; term++)
            note_occurrence(scanner, *term, (SgOccurrence){position, range});
    }
    return scanner->seen;
}

const GArray *sg_term_scanner_occurrences(const SgTermScanner *scanner, const SgTerm *term) {
    return scanner->occurrences->pdata[term->number];
}
