#include "app/monitor/likeness.h"

#include "app/monitor/rules.h"
#include "page/words/words.h"

#include <string.h>

enum { MOST_COMPARISONS = 1 << 20, LEAST_REACH = 8 };

static int compare_words(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

GArray *sg_word_bag(const char *text) {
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

double sg_likeness(const GArray *a, const GArray *b) {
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
    double difference = ((const SgAlikePair *)b)->likeness - ((const SgAlikePair *)a)->likeness;
    return (difference > 0) - (difference < 0);
}

GArray *sg_pair_alike(const GPtrArray *before, const GPtrArray *after, double least) {
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(SgAlikePair));
    for (guint i = 0; i < before->len; i++) {
        guint reach = MAX(MOST_COMPARISONS / before->len, LEAST_REACH);
        guint middle = (guint)((uint64_t)i * after->len / before->len);
        for (guint j = middle - MIN(middle, reach); j < MIN(after->len, middle + reach); j++) {
            SgAlikePair pairing = {i, j, sg_likeness(before->pdata[i], after->pdata[j])};
            if (pairing.likeness >= least)
                g_array_append_val(candidates, pairing);
        }
    }
    g_array_sort(candidates, best_first); /* It is stable. */

    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(SgAlikePair));
    g_autofree bool *is_taken = g_new0(bool, (size_t)before->len + after->len);
    for (guint i = 0; i < candidates->len; i++) {
        SgAlikePair pairing = g_array_index(candidates, SgAlikePair, i);
        if (is_taken[pairing.before] || is_taken[before->len + pairing.after])
            continue;
        is_taken[pairing.before] = is_taken[before->len + pairing.after] = true;
        g_array_append_val(pairs, pairing);
    }
    return pairs;
}
