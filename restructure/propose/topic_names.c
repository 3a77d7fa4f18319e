/* The candidates are the phrases in the titles of a topic's pages, and the words of its main page.
 * A good name is found in many titles and texts of the topic, and in few of the other topics. */
#include "restructure/propose/topic_names.h"

#include <math.h>
#include <string.h>

enum { MAX_WORDS = 3, MAX_NAME_BYTES = 48, SHOWN_PHRASES = 5, MAX_SHORT_WORD = 3 };
enum { MAX_SAMPLE = 400 }; /* Of a topic's pages. */

/* A phrase that is in no title, or in no vector, still has a small chance. */
static const double MIN_EVIDENCE = 0.01;
static const double BONUS_PER_WORD = 0.15, BONUS_FOR_TITLE = 0.3;

/* A name below the first score gets a second phrase, if one reaches this share of its score. */
static const double CLEAR_SCORE = 0.4, SECOND_SHARE = 0.6;

typedef struct {
    uint32_t terms[MAX_WORDS]; /* Zero after the last. */
    uint32_t length;
    const char *spelling;
    double titles;        /* The pages that have it in their title, scaled up from the sample. */
    uint32_t title_count; /* The same in the sample alone. */
    uint32_t last_page;   /* The last of those, plus 1. */
    bool is_whole_title;
    int capitals; /* How much more often the main page writes it in capitals than not. */
    double score;
} Phrase;

/* What some pages say: a topic, or all of them. */
typedef struct {
    double size;
    GHashTable *phrases; /* A set of Phrase. */
    GHashTable *slots;   /* By term number: its place in `texts`, where 0 is for any other term. */
    GArray *texts;       /* Of double: the pages whose vector has the term. */
} Tally;

typedef struct {
    const SgSiteText *text;
    SgTokenizer *tokenizer;
    GStringChunk *spellings;
    Tally all;
    GHashTable *taken; /* Names, in lower case. */
} Namer;

static guint hash_phrase(const void *key) {
    const Phrase *phrase = key;
    return phrase->terms[0] + 31 * phrase->terms[1] + 961 * phrase->terms[2];
}

static gboolean are_same_phrase(const void *a, const void *b) {
    return memcmp(((const Phrase *)a)->terms, ((const Phrase *)b)->terms,
                  MAX_WORDS * sizeof(uint32_t)) == 0;
}

static Tally new_tally(void) {
    return (Tally){0, g_hash_table_new_full(hash_phrase, are_same_phrase, g_free, NULL),
                   g_hash_table_new(NULL, NULL),
                   g_array_set_size(g_array_new(FALSE, TRUE, sizeof(double)), 1)};
}

static void tally_clear(void *data) {
    Tally *tally = data;
    g_hash_table_unref(tally->phrases);
    g_hash_table_unref(tally->slots);
    g_array_unref(tally->texts);
}

static Phrase *phrase_in(Tally *tally, const Phrase *key) {
    Phrase *phrase = g_hash_table_lookup(tally->phrases, key);
    if (!phrase)
        g_hash_table_add(tally->phrases, phrase = g_memdup2(key, sizeof *key));
    return phrase;
}

static guint slot_of(const Tally *tally, uint32_t number) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(tally->slots, GUINT_TO_POINTER(number)));
}

static double texts_with(const Tally *tally, uint32_t number) {
    return g_array_index(tally->texts, double, slot_of(tally, number));
}

static void count_terms(Tally *tally, SgTermList vector, double weight) {
    for (guint i = 0; i < vector.count; i++) {
        guint slot = slot_of(tally, vector.items[i].term);
        if (slot == 0) {
            slot = tally->texts->len;
            g_array_set_size(tally->texts, slot + 1);
            g_hash_table_insert(tally->slots, GUINT_TO_POINTER(vector.items[i].term),
                                GUINT_TO_POINTER(slot));
        }
        g_array_index(tally->texts, double, slot) += weight;
    }
}

/* Whether only a space, or a sign such as that of "add-on" or "java.util", precedes the token. */
static bool continues_phrase(const char *text, const SgToken *token) {
    uint32_t gap = token->range.start - token[-1].range.end;
    return gap == 0 || (gap == 1 && strchr(" -._/", text[token[-1].range.end]));
}

static glong letters_of(const char *text, const SgToken *token) {
    return g_utf8_strlen(text + token->range.start, token->range.end - token->range.start);
}

static bool is_word(const char *text, const SgToken *token) {
    return g_unichar_isalpha(g_utf8_get_char(text + token->range.start));
}

/* In any language, a short word in small letters within a sentence is mostly one such as "and". */
static bool is_function_word(const char *text, const SgToken *token) {
    static const char *const english[] = {
        "about", "all",   "and", "are",  "can",  "for",  "from", "how",  "into",  "its",  "more",
        "not",   "other", "our", "that", "the",  "this", "use",  "uses", "using", "what", "when",
        "where", "which", "who", "why",  "will", "with", "you",  "your", NULL};
    SgRange range = token->range;
    g_autofree char *word = g_ascii_strdown(text + range.start, range.end - range.start);
    return g_strv_contains(english, word) ||
           (letters_of(text, token) <= MAX_SHORT_WORD &&
            g_unichar_islower(g_utf8_get_char(text + range.start)) && range.start > 0 &&
            text[range.start - 1] == ' ' && text[range.end] == ' ');
}

static bool is_in_capitals(const char *text, SgRange range) {
    for (uint32_t i = range.start; i < range.end; i++)
        if (!g_ascii_isupper(text[i]) && !g_ascii_isdigit(text[i]))
            return false;
    return true;
}

/* Whether the tokens could be a name. "D-Bus" and "AI" could, but not "Bus" of the former, "Di", or
 * one Chinese character. */
static bool is_whole_phrase(const char *text, const SgToken *first, const SgToken *last) {
    uint32_t start = first->range.start;
    bool is_cut = (start > 1 && text[start - 1] == '-' && text[start - 2] != ' ') ||
                  (text[last->range.end] == '-' && text[last->range.end + 1] > ' ');
    bool starts_with_letter = first->range.end == start + 1 && text[start + 1] == ' ';
    glong min_letters = is_in_capitals(text, first->range) ? 2 : MAX_SHORT_WORD;
    return !is_cut && !starts_with_letter &&
           (first != last || letters_of(text, first) >= min_letters) &&
           !is_function_word(text, first) && !is_function_word(text, last);
}

static Phrase phrase_of(Namer *namer, const char *text, const SgToken *first, uint32_t length) {
    g_autofree char *spelling =
        g_strndup(text + first->range.start, first[length - 1].range.end - first->range.start);
    Phrase phrase = {.length = length,
                     .spelling = g_string_chunk_insert_const(namer->spellings, spelling)};
    for (uint32_t i = 0; i < length; i++)
        phrase.terms[i] = first[i].term;
    return phrase;
}

static void count_title(Namer *namer, Tally *tally, uint32_t page, double weight) {
    const char *title = namer->text->names[page];
    SgTokens tokens = sg_tokenize_string(namer->tokenizer, title);
    for (uint32_t first = 0; first < tokens.count; first++) {
        for (uint32_t last = first; last < MIN(tokens.count, first + MAX_WORDS); last++) {
            if (!is_word(title, &tokens.items[last]) ||
                (last > first && !continues_phrase(title, &tokens.items[last])))
                break;
            if (!is_whole_phrase(title, &tokens.items[first], &tokens.items[last]))
                continue;
            Phrase key = phrase_of(namer, title, &tokens.items[first], last - first + 1);
            Phrase *phrase = phrase_in(tally, &key);
            if (phrase->last_page == page + 1)
                continue;
            phrase->last_page = page + 1;
            phrase->titles += weight;
            phrase->title_count++;
            if (last - first + 1 == tokens.count) {
                phrase->is_whole_title = true;
                phrase->spelling = key.spelling;
            }
            phrase_in(&namer->all, &key)->titles += weight;
        }
    }
}

static Tally tally_topic(Namer *namer, const SgPageTopic *topic) {
    Tally tally = new_tally();
    tally.size = topic->pages->len;
    namer->all.size += tally.size;
    uint32_t sample = MIN(topic->pages->len, MAX_SAMPLE);
    for (uint64_t i = 0; i < sample; i++) {
        uint32_t page = g_array_index(topic->pages, uint32_t, i * topic->pages->len / sample);
        count_title(namer, &tally, page, tally.size / sample);
        SgTermList vector = sg_text_vector(namer->text->vectors, page);
        count_terms(&tally, vector, tally.size / sample);
        count_terms(&namer->all, vector, tally.size / sample);
    }
    return tally;
}

/* Titles need not say what their pages are about. */
static void add_words_of_page(Namer *namer, Tally *tally, uint32_t page) {
    g_autoptr(SgProse) prose = sg_site_text_prose(namer->text, page, NULL);
    for (guint i = 0; prose && i < prose->blocks->len; i++) {
        const char *text = prose->text->str;
        SgTokens tokens = sg_tokenize(namer->tokenizer, text,
                                      g_array_index(prose->blocks, SgProseBlock, i).range);
        for (const SgToken *token = tokens.items; token < tokens.items + tokens.count; token++) {
            if (is_word(text, token) &&
                sg_term_weight(namer->text->vectors, token->term, page) > 0) {
                Phrase key = phrase_of(namer, text, token, 1);
                bool is_qualified =
                    text[token->range.end] == '.' && g_ascii_isalpha(text[token->range.end + 1]);
                if (!is_qualified && is_whole_phrase(text, token, token))
                    phrase_in(tally, &key)->capitals += is_in_capitals(text, token->range) ? 1 : -1;
            }
        }
    }
}

/* The share of the topic's pages that have something, times the share of all such pages that the
 * topic has beyond its due. */
static double telling(const Namer *namer, const Tally *tally, double inside, double overall) {
    double due = tally->size / namer->all.size;
    double excess = inside == 0 ? 0 : due < 1 ? (inside / overall - due) / (1 - due) : 1;
    return excess > 0 ? inside / tally->size * excess : 0;
}

static double telling_in_texts(const Namer *namer, const Tally *tally, uint32_t term) {
    uint32_t number = sg_term_number(namer->text->vectors, term);
    return telling(namer, tally, texts_with(tally, number), texts_with(&namer->all, number));
}

static void score_phrase(const Namer *namer, const Tally *tally, Phrase *phrase) {
    const Phrase *overall = g_hash_table_lookup(namer->all.phrases, phrase);
    double in_titles = overall ? telling(namer, tally, phrase->titles, overall->titles) : 0;
    double in_texts = MIN(telling_in_texts(namer, tally, phrase->terms[0]),
                          telling_in_texts(namer, tally, phrase->terms[phrase->length - 1]));
    bool is_chance = phrase->length > 1 && phrase->title_count < 2 && !phrase->is_whole_title;
    double bonus = (phrase->title_count > 1 ? BONUS_PER_WORD * (phrase->length - 1) : 0) +
                   (phrase->is_whole_title ? BONUS_FOR_TITLE : 0);
    phrase->score =
        is_chance || in_titles + in_texts == 0
            ? 0
            : sqrt((in_titles + MIN_EVIDENCE) * (in_texts + MIN_EVIDENCE)) * (1 + bonus);
}

static int best_first(const void *left, const void *right) {
    const Phrase *a = *(Phrase *const *)left, *b = *(Phrase *const *)right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return strcmp(a->spelling, b->spelling);
}

static bool share_word(const Phrase *a, const Phrase *b) {
    for (uint32_t i = 0; i < a->length; i++)
        for (uint32_t k = 0; k < b->length; k++)
            if (a->terms[i] == b->terms[k])
                return true;
    return false;
}

/* A new array of the best few phrases, of which no two share a word. */
static GPtrArray *best_phrases(const Namer *namer, const Tally *tally) {
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    GHashTableIter phrases;
    g_hash_table_iter_init(&phrases, tally->phrases);
    for (void *phrase; g_hash_table_iter_next(&phrases, &phrase, NULL);) {
        score_phrase(namer, tally, phrase);
        if (((Phrase *)phrase)->score > 0 && strlen(((Phrase *)phrase)->spelling) <= MAX_NAME_BYTES)
            g_ptr_array_add(ranked, phrase);
    }
    g_ptr_array_sort(ranked, best_first);
    GPtrArray *best = g_ptr_array_new();
    for (guint i = 0; i < ranked->len && best->len < SHOWN_PHRASES; i++) {
        bool is_new = true;
        for (guint k = 0; k < best->len; k++)
            is_new &= !share_word(ranked->pdata[i], best->pdata[k]);
        if (is_new)
            g_ptr_array_add(best, ranked->pdata[i]);
    }
    return best;
}

/* A name from a program, such as "os.path" or "iPhone", keeps its spelling. */
static void append_capitalised(GString *name, const Phrase *phrase) {
    g_autofree char *words =
        phrase->capitals > 0 ? g_ascii_strup(phrase->spelling, -1) : g_strdup(phrase->spelling);
    const char *second = g_utf8_next_char(words);
    bool is_plain = !strpbrk(words, "._") && !g_unichar_isupper(g_utf8_get_char(second));
    gunichar first = g_utf8_get_char(words);
    g_string_append(g_string_append_unichar(name, is_plain ? g_unichar_totitle(first) : first),
                    second);
}

static bool take_name(Namer *namer, const char *name) {
    return g_hash_table_add(namer->taken, g_utf8_strdown(name, -1));
}

static void name_topic(Namer *namer, Tally *tally, SgPageTopic *topic) {
    add_words_of_page(namer, tally, topic->main_page);
    g_autoptr(GPtrArray) ranked = best_phrases(namer, tally);
    Phrase *const *best = (Phrase *const *)ranked->pdata;
    guint count = topic->is_rest ? 0 : ranked->len, used = MIN(count, 1);
    g_autoptr(GString) name = g_string_new(count > 0 ? "" : "More pages");
    if (count > 0)
        append_capitalised(name, best[0]);
    bool needs_second =
        count > 1 && best[0]->score < CLEAR_SCORE && best[1]->score > SECOND_SHARE * best[0]->score;
    for (size_t length = name->len, number = 2; needs_second || !take_name(namer, name->str);
         needs_second = false) {
        if (used < MIN(count, 2))
            append_capitalised(g_string_append(name, " & "), best[used++]);
        else
            g_string_append_printf(g_string_truncate(name, length), " %zu", number++);
    }
    g_autoptr(GString) words = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(words, "%s%s", i > 0 ? ", " : "", best[i]->spelling);
    topic->name = g_strdup(name->str);
    topic->words = g_strdup(words->str);
}

void sg_find_topic_names(const SgSiteText *text, GArray *topics, const char *above) {
    g_autoptr(SgTokenizer) tokenizer = sg_tokenizer_new(text->language);
    g_autoptr(GStringChunk) spellings = g_string_chunk_new(4096);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Namer namer = {text, tokenizer, spellings, new_tally(), taken};
    take_name(&namer, above);
    g_autoptr(GArray) tallies = g_array_new(FALSE, FALSE, sizeof(Tally));
    g_array_set_clear_func(tallies, tally_clear);
    for (guint i = 0; i < topics->len; i++) {
        Tally tally = tally_topic(&namer, &g_array_index(topics, SgPageTopic, i));
        g_array_append_val(tallies, tally);
    }
    for (guint i = 0; i < topics->len; i++)
        name_topic(&namer, &g_array_index(tallies, Tally, i),
                   &g_array_index(topics, SgPageTopic, i));
    tally_clear(&namer.all);
}
