/* The colour and size of each node, from any two columns. */
#pragma once

#include "graph/table.h"
#include "viz/palette.h"

typedef struct {
    const char *color_by; /* NULL: section */
    const char *size_by;  /* NULL: pagerank */
} SgStyleOptions;

/* Sets the columns `color` (0xRRGGBB) and `size` (a radius in Gephi's units, from 4 to 40). */
bool sg_style_nodes(SgTable *nodes, const SgStyleOptions *options, GError **error);

/* One line of a legend. */
typedef struct {
    char *name;
    SgColor color;
    uint32_t count;
} SgSwatch;

typedef struct {
    const SgColumn *color_by;
    const SgColumn *size_by;
    SgColor *colors; /* By node. */
    double *sizes;

    /* Without swatches, the colours run along the ramp from `low` through `middle` to `high`. */
    SgSwatch *swatches;
    uint32_t swatch_count;
    uint32_t *swatch_of; /* By node. Several swatches may have one colour. */
    double low, middle, high;
} SgStyle;

/* The same colours and sizes, with what a legend needs. It borrows two columns of `nodes`. */
SgStyle *sg_style_new(const SgTable *nodes, const SgStyleOptions *options, GError **error);
void sg_style_free(SgStyle *style);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgStyle, sg_style_free)

/* Whether its values name things, and do not measure them. */
bool sg_holds_categories(const SgColumn *column);
