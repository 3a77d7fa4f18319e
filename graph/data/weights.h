/* How much each URL of a site matters to the user: its clicks, visits or another column. */
#pragma once

#include "graph/data/join.h"

typedef struct SgWeights {
    const char *name; /* Of the column, such as "clicks". It is borrowed. */
    /* It is one of the user's columns and adds up, so a sum of weights means something. */
    bool is_amount;
    SgMeasure measure; /* SG_MEASURE_COUNT unless it is one of the user's columns. */
    SgType type;       /* SG_INTEGER or SG_REAL. */
    /* Both are by URL of the site, and never negative or NAN. */
    double *own;    /* What the data says of this very address. */
    double *of_url; /* The same with all that redirects to it or is a copy of it. */
    double total;   /* Of `own`. */
} SgWeights;

/* From one of the user's columns of numbers. */
SgWeights *sg_weights_of_data(const SgDataJoin *join, const char *column);

/* From a column of numbers whose row for each URL is in `rows`, or is SG_NONE. */
SgWeights *sg_weights_of_column(const SgColumn *column, const uint32_t *rows, uint32_t url_count);

void sg_weights_free(SgWeights *weights);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgWeights, sg_weights_free)

/* Adds the column `weight` to a table of results. sg_weights_cell makes its cells. */
SgCell *sg_weights_add_column(SgTable *table, const SgWeights *weights);
SgCell sg_weights_cell(const SgWeights *weights, double weight);

/* Appends "1 click" or "1,200 visits"; with a column of another meaning, "1,200 in revenue". */
void sg_weights_append_amount(GString *text, const SgWeights *weights, double amount);
