/* Finds free positions for labels on a map, where they hide few nodes. */
#pragma once

#include "viz/geometry.h"

#include <glib.h>

typedef struct SgLabelPlacer SgLabelPlacer;

/* Labels must stay within `box`, and should hide little of the `discs`. */
SgLabelPlacer *sg_label_placer_new(SgBox box, const SgDisc *discs, size_t disc_count);
void sg_label_placer_free(SgLabelPlacer *placer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgLabelPlacer, sg_label_placer_free)

/* No later label may touch `box`. */
void sg_label_placer_reserve(SgLabelPlacer *placer, SgBox box);

/* Whether `box` touches a label or a reserved box. */
bool sg_label_placer_is_taken(const SgLabelPlacer *placer, SgBox box);

typedef struct {
    SgDisc anchor; /* The label goes beside it or, if its radius is 0, on it. */
    double width, height;
    double max_distance; /* How much further from the anchor it may be. */
    double max_hidden;   /* The share of its box that discs may cover. */
} SgLabelRequest;

/* Takes the best free place and stores it in `place`, or returns false. */
bool sg_label_placer_place(SgLabelPlacer *placer, SgLabelRequest request, SgBox *place);
