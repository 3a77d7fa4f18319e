/* The rings of a radial layout, one for each click from the start page. */
#pragma once

#include "viz/map/label_placer.h"
#include "viz/map/scene.h"

/* A new array of SgDisc around the start page: ring i runs through the `discs` of depth i + 1. */
GArray *sg_find_rings(const SgScene *scene, const SgDisc *discs);

void sg_draw_rings(SgCanvas *canvas, const SgPlot *plot, const GArray *rings);
void sg_label_rings(SgCanvas *canvas, const SgPlot *plot, SgLabelPlacer *placer,
                    const GArray *rings);
