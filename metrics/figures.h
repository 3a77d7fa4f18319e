/* The figures of a whole graph, as docs/figures.md defines them. */
#pragma once

#include "graph/table.h"
#include "metrics/distances/distances.h"

typedef struct {
    SgDistanceEngine engine;
    unsigned threads; /* 0 is one for each processor. */
    bool exact;       /* Never sample. Any engine but AUTO implies it. */
} SgFigureOptions;

typedef struct {
    /* One row: nodes, edges, diameter, average_degree, average_path_length, density,
     * connected_pairs, weak_components, strong_components, largest_strong_component, reciprocity,
     * clustering, engine, sampled, average_path_length_error, connected_pairs_error and
     * diameter_is_lower_bound. An undefined figure is null. */
    SgTable *summary;
    SgTable *path_lengths; /* Rows of length and pairs, from 1 up to the diameter. */
} SgFigures;

SgFigures *sg_figures_new(const SgGraph *graph, const SgFigureOptions *options, GError **error);
void sg_figures_free(SgFigures *figures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgFigures, sg_figures_free)
