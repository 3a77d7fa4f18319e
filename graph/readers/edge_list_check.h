/* Checks whether the rows of a table look like edges: in an edge list names recur, and both columns
 * hold the same kind of value. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    GArray *ends;   /* For each node: whether it was seen as a source, and as a target. */
    bool has_chain; /* A target is also a source. That proves it, so the counting stops. */
    bool repeats_source;
    bool repeats_target;
    size_t rows;

    /* Of the first rows only. */
    size_t sampled;
    size_t mixed_kinds; /* Such as a name and a number. */
    size_t addresses;
    size_t words;
    size_t capitalised_words;
} SgEdgeListCheck;

SgEdgeListCheck sg_edge_list_check_begin(void);
void sg_edge_list_check_clear(SgEdgeListCheck *check);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgEdgeListCheck, sg_edge_list_check_clear)

/* Counts a row, by its source's and its target's node and text. */
void sg_edge_list_check_add(SgEdgeListCheck *check, const uint32_t nodes[2],
                            const char *const cells[2]);

/* Why the rows are not an edge list, as a static text; or NULL if they may be one. */
const char *sg_edge_list_check_rejection(const SgEdgeListCheck *check, bool has_header);
