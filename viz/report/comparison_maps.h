/* The maps of a site before and after a migration: in one frame, and coloured by what changed. */
#pragma once

#include "viz/map/scene.h"
#include "viz/report/flow.h"
#include "viz/report/report.h"

typedef struct SgComparisonMaps SgComparisonMaps;

/* Borrows the report, which has a migration. */
SgComparisonMaps *sg_comparison_maps_new(const SgReport *report, GError **error);
void sg_comparison_maps_free(SgComparisonMaps *maps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgComparisonMaps, sg_comparison_maps_free)

typedef enum { SG_SIDE_BY_SIDE, SG_STACKED } SgComparisonLayout;

/* Both maps, their legend and their caption. */
void sg_draw_comparison_maps(SgCanvas *canvas, const SgComparisonMaps *maps, SgBox box,
                             SgComparisonLayout layout);

bool sg_comparison_has_trees(const SgComparisonMaps *maps);

/* The same for the two site trees, one above the other. */
void sg_draw_comparison_trees(SgCanvas *canvas, const SgComparisonMaps *maps, SgBox box);
