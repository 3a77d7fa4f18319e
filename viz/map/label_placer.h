/* The room for labels on a map: which boxes are taken, and how much a box would hide. */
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
    SgDisc anchor; /* What the label stands beside; with a radius of 0, what it stands on. */
    double width, height;
    double reach;       /* How much farther off it may stand. */
    double most_hidden; /* The share of its box that discs may cover. */
} SgLabelRequest;

/* Takes the best free place and stores it in `place`, or returns false. */
bool sg_label_placer_place(SgLabelPlacer *placer, SgLabelRequest request, SgBox *place);
