/* What the rows of a table show of whether they are edges: in an edge list names recur, and both
 * columns hold the same kind of thing. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    GArray *ends;   /* For each node, the ends of an edge that it has been. */
    bool has_chain; /* A target is also a source. That settles it, so the counting stops. */
    bool repeats_source;
    bool repeats_target;
    size_t rows;

    /* Of the first rows only. */
    size_t sampled;
    size_t unlike; /* Such as a name and a number. */
    size_t addresses;
    size_t words;
    size_t capitalised_words;
} SgEdgeCensus;

SgEdgeCensus sg_edge_census_begin(void);
void sg_edge_census_clear(SgEdgeCensus *census);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgEdgeCensus, sg_edge_census_clear)

/* Counts a row, by its source's and its target's node and text. */
void sg_edge_census_add(SgEdgeCensus *census, const uint32_t nodes[2], const char *const cells[2]);

/* Why the rows are no edges, as a static text; or NULL. */
const char *sg_edge_census_objection(const SgEdgeCensus *census, bool has_header);
