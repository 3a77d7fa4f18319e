/* Histograms of integers, with few enough bars to label them all. */
#pragma once

#include "graph/table.h"
#include "viz/canvas.h"
#include "viz/wording.h"

/* The bars that fit the width of a page, and half of it. */
enum { SG_MAX_BARS = 22, SG_MAX_NARROW_BARS = 12 };

typedef struct {
    SgShortText label;
    double count;
} SgBar;

typedef struct {
    SgBar bars[SG_MAX_BARS + 1];
    unsigned bar_count;
} SgHistogram;

typedef enum {
    SG_BINS_LINEAR,
    SG_BINS_LOGARITHMIC, /* For degrees, where most values are small and a few are huge. */
    SG_BINS_SINGLE,      /* For depths: a bar for each value, and ranges only for a long tail. */
} SgBins;

/* `weights` says how many times each row counts; NULL is once. Nulls get a last bar, "none". */
SgHistogram sg_histogram(const SgColumn *values, const SgColumn *weights, size_t row_count,
                         SgBins bins);

/* `axis` says what the labels of the bars count. */
void sg_draw_histogram(SgCanvas *canvas, SgBox box, const SgHistogram *histogram, const char *title,
                       const char *axis);
