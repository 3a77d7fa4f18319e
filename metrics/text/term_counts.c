#include "metrics/text/term_counts.h"

#include "base/parallel.h"

typedef struct {
    unsigned worker;
    uint32_t first;
    uint32_t count;
} Span;

struct SgTermCounts {
    uint32_t page_count;
    Span *spans;       /* By page. */
    GPtrArray *arrays; /* By worker, each of SgWeightedTerm. */
};

SgTermCounts *sg_term_counts_new(uint32_t page_count, unsigned threads) {
    SgTermCounts *counts = g_new(SgTermCounts, 1);
    *counts = (SgTermCounts){page_count, g_new0(Span, (size_t)page_count + 1),
                             g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    while (counts->arrays->len < sg_thread_count(threads))
        g_ptr_array_add(counts->arrays, g_array_sized_new(FALSE, FALSE, sizeof(SgWeightedTerm), 1));
    return counts;
}

void sg_term_counts_free(SgTermCounts *counts) {
    g_free(counts->spans);
    g_ptr_array_unref(counts->arrays);
    g_free(counts);
}

uint32_t sg_term_counts_page_count(const SgTermCounts *counts) {
    return counts->page_count;
}

void sg_term_counts_set(SgTermCounts *counts, uint32_t page, unsigned worker, const GArray *terms) {
    GArray *array = counts->arrays->pdata[worker];
    counts->spans[page] = (Span){worker, array->len, terms->len};
    g_array_append_vals(array, terms->data, terms->len);
}

SgTermList sg_term_counts_of(const SgTermCounts *counts, uint32_t page) {
    Span span = counts->spans[page];
    GArray *array = counts->arrays->pdata[span.worker];
    return (SgTermList){&g_array_index(array, SgWeightedTerm, span.first), span.count};
}
