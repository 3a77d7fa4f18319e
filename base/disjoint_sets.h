/* Disjoint sets of the numbers below a count (union-find, with path halving). Each number points to
 * a smaller member of its set, and the smallest, which is the set's root, to itself. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A new array in which each number is alone. */
static inline uint32_t *sg_disjoint_sets_new(uint32_t count) {
    uint32_t *sets = g_new0(uint32_t, (size_t)count + 1);
    for (uint32_t item = 0; item < count; item++)
        sets[item] = item;
    return sets;
}

static inline uint32_t sg_set_root(uint32_t *sets, uint32_t item) {
    while (sets[item] != item)
        item = sets[item] = sets[sets[item]];
    return item;
}

/* Returns whether they were in different sets. */
static inline bool sg_unite_sets(uint32_t *sets, uint32_t a, uint32_t b) {
    a = sg_set_root(sets, a);
    b = sg_set_root(sets, b);
    sets[MAX(a, b)] = MIN(a, b);
    return a != b;
}
