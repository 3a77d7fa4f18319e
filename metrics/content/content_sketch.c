#include "metrics/content/content_sketch.h"

#include <glib.h>
#include <stdbool.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* The first bytes of U+3000 to U+9FFF: the scripts of China and Japan, which use no spaces. */
static bool starts_ideograph(char byte) {
    return (uint8_t)((uint8_t)byte - 0xE3) <= 0xE9 - 0xE3;
}

uint32_t sg_count_words(const char *text, size_t length) {
    uint32_t words = length > 0;
    for (size_t i = 1; i < length; i++)
        words += (uint32_t)((text[i - 1] == ' ') | starts_ideograph(text[i]));
    return words;
}

void sg_sketcher_add(SgSketcher *sketcher, const char *text, size_t length) {
    size_t starts[3] = {0}; /* Of the last three words. */
    for (size_t end = 1; end <= length; end++) {
        if (end < length && text[end] != ' ' && !starts_ideograph(text[end]))
            continue;
        uint64_t hash = XXH3_64bits(text + starts[0], end - starts[0]);
        uint32_t *highest = &sketcher->highest[hash % SG_SKETCH_BINS];
        *highest = MAX(*highest, (uint32_t)(hash >> 32));
        starts[0] = starts[1];
        starts[1] = starts[2];
        starts[2] = end + (end < length && text[end] == ' ');
    }
}

/* Densification: an empty bin copies the next that is not empty (Shrivastava and Li, 2014). */
SgSketch sg_sketcher_finish(const SgSketcher *sketcher) {
    SgSketch sketch;
    uint32_t value = 0;
    for (unsigned bin = SG_SKETCH_BINS; bin-- > 0;)
        value = sketcher->highest[bin] ? sketcher->highest[bin] : value;
    for (unsigned bin = SG_SKETCH_BINS; bin-- > 0;) {
        value = sketcher->highest[bin] ? sketcher->highest[bin] : value;
        sketch.bins[bin] = (uint8_t)XXH3_64bits_withSeed(&value, sizeof value, bin);
    }
    return sketch;
}

double sg_sketch_similarity(const SgSketch *a, const SgSketch *b) {
    unsigned equal = 0;
    for (unsigned bin = 0; bin < SG_SKETCH_BINS; bin++)
        equal += a->bins[bin] == b->bins[bin];
    return (double)equal / SG_SKETCH_BINS;
}
