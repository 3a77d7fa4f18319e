/* libexttextcat compares the most frequent n-grams of a text with those of each language (Cavnar
 * and Trenkle, 1994). That takes several times as long as parsing a page, and names some language
 * even for a list of identifiers. So it is asked only about a text that lacks the function words of
 * the declared language, and has those of another, or letters that English lacks. */
#include "page/words/language_guess.h"

#include "page/words/keywords.h"
#include "page/words/languages.h"
#include "page/words/words.h"

#include <constants.h>
#include <fingerprint.h>
#include <string.h>

enum {
    MIN_LETTERS = 32,
    WORDS_PER_FUNCTION_WORD = 14, /* Prose has one in about five. */
    MAX_FUNCTION_WORD_LENGTH = 7,
    /* How much further than the best language the declared one must be, in per cent. */
    MIN_MARGIN = 6,
};

/* Those with function words come first, in the order of their lists. The rest have a stemmer, or
 * would be mistaken for a neighbour. */
static const char *const codes[] = {"en", "pl", "de", "fr", "es", "it", "nl", "pt", "cs", "sv",
                                    "ru", "id", "da", "nb", "fi", "hu", "ro", "tr", "ca", "lt",
                                    "el", "ar", "hi", "hy", "sk", "sl", "hr", "uk", "bg"};
enum { LANGUAGE_COUNT = G_N_ELEMENTS(codes) };

static const SgKeywordList function_words[] = {
    {1 << 0, "the of and for is are with that this from by you your our it be or as at not has "
             "have will which if can"},
    {1 << 1, "w z na do się nie dla oraz od przez jest że po lub za przy ze są"},
    {1 << 2, "der die das und den von zu mit ist für im dem nicht eine auf sie wir bei"},
    {1 << 3, "le la les de des du et un une est pour dans que qui sur au aux nous vous"},
    {1 << 4, "el la los las de del y en que un una para por con es se"},
    {1 << 5, "il la le di che per un una con del della sono gli dei è"},
    {1 << 6, "de het een van en op voor met dat niet zijn te wij"},
    {1 << 7, "de do da dos das em que um uma para com não os"},
    {1 << 8, "se na je že pro ve ze do od jsou nebo"},
    {1 << 9, "och att det som en på är av för med till"},
    {1 << 10, "и в на не что с по для это как от"},
    {1 << 11, "yang dan di untuk dengan dari ini pada"},
};

typedef struct {
    unsigned words;
    unsigned letters;
    unsigned foreign_words; /* With a letter beyond ASCII. */
    unsigned function_words[LANGUAGE_COUNT];
} Counts;

static Counts count_words(const char *sample) {
    static SgKeywords keywords = {function_words, G_N_ELEMENTS(function_words), NULL};
    Counts counts = {0};
    size_t length = strlen(sample);
    for (SgRange range = {0}; sg_word_next(sample, length, &range);) {
        const char *word = sample + range.start;
        size_t size = range.end - range.start;
        if (g_ascii_isdigit(*word))
            continue;
        char lowered[MAX_FUNCTION_WORD_LENGTH + 1] = "";
        unsigned char all_bits = 0;
        for (size_t i = 0; i < size; i++)
            all_bits |= (unsigned char)word[i];
        for (size_t i = 0; size <= MAX_FUNCTION_WORD_LENGTH && i < size; i++)
            lowered[i] = g_ascii_tolower(word[i]);
        counts.words++;
        counts.letters += (unsigned)size;
        counts.foreign_words += all_bits >= 0x80;
        unsigned flags = *lowered ? sg_keyword_flags(&keywords, lowered) : 0;
        for (unsigned language = 0; flags >> language; language++)
            counts.function_words[language] += flags >> language & 1;
    }
    return counts;
}

static bool may_be_other(const char *sample, size_t declared) {
    Counts counts = count_words(sample);
    unsigned own = counts.function_words[declared];
    unsigned most = 0;
    for (size_t language = 0; language < LANGUAGE_COUNT; language++)
        most = MAX(most, counts.function_words[language]);
    if (counts.letters < MIN_LETTERS ||
        (own * WORDS_PER_FUNCTION_WORD >= counts.words && own * 2 > most))
        return false;
    return (most > 1 && most * WORDS_PER_FUNCTION_WORD >= counts.words) ||
           counts.foreign_words * WORDS_PER_FUNCTION_WORD >= counts.words;
}

static void *new_fingerprint(void) {
    void *fingerprint = fp_Init(NULL);
    fp_SetProperty(fingerprint, TCPROP_UTF8AWARE, TC_TRUE);
    return fingerprint;
}

/* By language; NULL where the file is missing. They are read once, and never changed. */
static void *const *get_models(void) {
    static void **models;
    if (g_once_init_enter(&models)) {
        void **loaded = g_new0(void *, LANGUAGE_COUNT);
        for (size_t language = 0; language < LANGUAGE_COUNT; language++) {
            g_autofree char *path =
                g_strconcat(SG_TEXTCAT_FOLDER "/", codes[language], ".lm", NULL);
            loaded[language] = new_fingerprint();
            if (!fp_Read(loaded[language], path, MAXNGRAMS))
                g_clear_pointer(&loaded[language], fp_Done);
        }
        g_once_init_leave(&models, loaded);
    }
    return models;
}

static const char *nearest_if_clear(void *fingerprint, size_t declared) {
    void *const *models = get_models();
    if (!models[declared])
        return NULL;
    int64_t own = fp_Compare(models[declared], fingerprint, MAXSCORE);
    int best = (int)(own * 100 / (100 + MIN_MARGIN));
    const char *code = NULL;
    for (size_t language = 0; language < LANGUAGE_COUNT; language++) {
        int distance = models[language] ? fp_Compare(models[language], fingerprint, best) : best;
        if (distance < best) {
            best = distance;
            code = codes[language];
        }
    }
    return code;
}

/* The n-grams of the models are of letters, nearly all of them small. */
static char *letters_of(const char *sample) {
    g_autofree char *lowered = g_utf8_strdown(sample, -1);
    GString *letters = g_string_new(NULL);
    size_t length = strlen(lowered);
    for (SgRange word = {0}; sg_word_next(lowered, length, &word);)
        g_string_append_c(g_string_append_len(letters, lowered + word.start, word.end - word.start),
                          ' ');
    return g_string_free(letters, FALSE);
}

/* LANGUAGE_COUNT if it is none of ours. */
static size_t language_of_tag(const char *tag) {
    size_t length = strcspn(tag, "-_,; ");
    size_t language = 0;
    while (length > 0 && language < LANGUAGE_COUNT &&
           (length != 2 || g_ascii_strncasecmp(tag, codes[language], length) != 0))
        language++;
    return language;
}

const char *sg_guess_other_language(const char *sample, const char *tag) {
    size_t declared = language_of_tag(sg_is_language(tag) ? tag : "");
    if (declared == LANGUAGE_COUNT || !may_be_other(sample, declared))
        return NULL;
    g_autofree char *letters = letters_of(sample);
    void *fingerprint = new_fingerprint();
    const char *code = fp_Create(fingerprint, letters, (uint4)strlen(letters), MAXNGRAMS)
                           ? nearest_if_clear(fingerprint, declared)
                           : NULL;
    fp_Done(fingerprint);
    return code;
}
