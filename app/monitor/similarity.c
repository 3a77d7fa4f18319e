#include "app/monitor/similarity.h"

#include "app/monitor/text_rules.h"
#include "page/tables.h"
#include "page/words/words.h"
#include "search/dates/dates.h"

#include <string.h>

enum { MAX_COMPARISONS = 1 << 20, MIN_WINDOW = 8 };

static int compare_words(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

char *sg_without_dates(const char *text) {
    g_autoptr(GArray) dates = g_array_new(FALSE, FALSE, sizeof(SgFoundDate));
    sg_dates_find(text, strlen(text), SG_ORDER_OF_TEXT, dates);
    GString *left = g_string_new(NULL);
    uint32_t start = 0;
    for (guint i = 0; i < dates->len; i++) {
        SgRange date = g_array_index(dates, SgFoundDate, i).range;
        g_string_append_len(left, text + start, date.start - start);
        start = date.end;
    }
    return g_string_free(g_string_append(left, text + start), FALSE);
}

static GArray *bag_of(const char *text) {
    GArray *bag = g_array_new(FALSE, FALSE, sizeof(int64_t));
    size_t length = strlen(text);
    for (SgRange word = {0}; sg_word_next(text, length, &word);) {
        g_autofree char *folded = sg_word_fold(text + word.start, word.end - word.start);
        int64_t digest = sg_digest(folded, strlen(folded));
        g_array_append_val(bag, digest);
    }
    g_array_sort(bag, compare_words);
    return bag;
}

GArray *sg_word_bag(const char *text) {
    g_autofree char *cells = sg_row_without_headings(text);
    g_autofree char *undated = sg_without_dates(cells);
    g_autoptr(GArray) bag = bag_of(undated);
    return bag->len > 0 ? g_steal_pointer(&bag) : bag_of(text);
}

double sg_similarity(const GArray *a, const GArray *b) {
    double shared = 0;
    for (guint i = 0, j = 0; i < a->len && j < b->len;) {
        int order = compare_words(&g_array_index(a, int64_t, i), &g_array_index(b, int64_t, j));
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return shared == 0 ? 0
                       : MAX(2 * shared / (a->len + b->len), 0.6 * shared / MIN(a->len, b->len));
}

static int best_first(const void *a, const void *b) {
    double difference =
        ((const SgSimilarPair *)b)->similarity - ((const SgSimilarPair *)a)->similarity;
    return (difference > 0) - (difference < 0);
}

GArray *sg_pair_similar(const GPtrArray *before, const GPtrArray *after, double min_similarity) {
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(SgSimilarPair));
    for (guint i = 0; i < before->len; i++) {
        guint window = MAX(MAX_COMPARISONS / before->len, MIN_WINDOW);
        guint middle = (guint)((uint64_t)i * after->len / before->len);
        for (guint j = middle - MIN(middle, window); j < MIN(after->len, middle + window); j++) {
            SgSimilarPair pair = {i, j, sg_similarity(before->pdata[i], after->pdata[j])};
            if (pair.similarity >= min_similarity)
                g_array_append_val(candidates, pair);
        }
    }
    g_array_sort(candidates, best_first); /* It is stable. */

    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(SgSimilarPair));
    g_autofree bool *is_taken = g_new0(bool, (size_t)before->len + after->len);
    for (guint i = 0; i < candidates->len; i++) {
        SgSimilarPair pair = g_array_index(candidates, SgSimilarPair, i);
        if (is_taken[pair.before] || is_taken[before->len + pair.after])
            continue;
        is_taken[pair.before] = is_taken[before->len + pair.after] = true;
        g_array_append_val(pairs, pair);
    }
    return pairs;
}
