#include "search/pattern/near.h"

#include <string.h>

typedef struct {
    const SgRange *ranges;
    size_t count;
    bool *is_near;
} Operand;

int sg_compare_ranges(const void *a, const void *b) {
    const SgRange *x = a;
    const SgRange *y = b;
    if (x->start != y->start)
        return x->start < y->start ? -1 : 1;
    return (x->end > y->end) - (x->end < y->end);
}

/* The last byte at which a hit may start to be within `distance` words of one that ends at
 * `end`. */
static uint32_t last_start_in_range(const char *text, size_t length, uint32_t end,
                                    uint32_t distance) {
    SgRange word = {end, end};
    for (uint32_t count = 0; count <= distance; count++)
        if (!sg_word_next(text, length, &word))
            return UINT32_MAX;
    return word.end - 1;
}

static void mark_near_pairs(const char *text, size_t length, Operand earlier, Operand later,
                            uint32_t distance) {
    size_t first = 0;
    for (size_t i = 0; i < earlier.count; i++) {
        SgRange range = earlier.ranges[i];
        while (first < later.count && later.ranges[first].start <= range.start)
            first++;
        if (first == later.count)
            return;
        uint32_t last = last_start_in_range(text, length, range.end, distance);
        for (size_t j = first; j < later.count && later.ranges[j].start <= last; j++)
            if (later.ranges[j].start >= range.end)
                earlier.is_near[i] = later.is_near[j] = true;
    }
}

static bool add_near_hits(Operand operand, GArray *hits) {
    bool found = false;
    for (size_t i = 0; i < operand.count; i++) {
        found |= operand.is_near[i];
        if (operand.is_near[i] && hits)
            g_array_append_val(hits, operand.ranges[i]);
    }
    return found;
}

/* Sorts `ranges` and removes duplicates, which would pile up in a chain of NEARs. */
static Operand operand_of(GArray *ranges, bool *is_near) {
    g_array_sort(ranges, sg_compare_ranges);
    SgRange *items = (SgRange *)ranges->data;
    size_t count = 0;
    for (size_t i = 0; i < ranges->len; i++)
        if (count == 0 || sg_compare_ranges(&items[i], &items[count - 1]) != 0)
            items[count++] = items[i];
    return (Operand){items, count, is_near};
}

bool sg_find_near_hits(const char *text, GArray *left, GArray *right, uint32_t distance,
                       GArray *hits) {
    g_autofree bool *is_near = g_new0(bool, left->len + right->len);
    Operand one = operand_of(left, is_near);
    Operand other = operand_of(right, is_near + left->len);
    size_t length = strlen(text);
    mark_near_pairs(text, length, one, other, distance);
    mark_near_pairs(text, length, other, one, distance);
    add_near_hits(one, hits);
    return add_near_hits(other, hits);
}
