/* The drawing itself: links, pages and labels, fitted into a box. */
#pragma once

#include "viz/map/scene.h"

typedef struct {
    SgBox box;
    double text_size;    /* Of the label of a page. */
    uint32_t max_shapes; /* In a PDF or SVG, the smaller pages beyond this many are rasterised. */
    bool labels_only_marked; /* Besides the sections and the start page. */

    /* Unless NULL, a result of sg_arrange to use, and the part of its plane to show. */
    const SgDisc *discs;
    SgBox bounds;
} SgPlotOptions;

void sg_draw_plot(SgCanvas *canvas, const SgScene *scene, SgPlotOptions options);

/* Fills `plot`, with new discs. Returns the rings or bubbles of its layout. */
GArray *sg_plot_fit(SgPlot *plot, const SgScene *scene, SgPlotOptions options);

void sg_draw_mark_ring(SgCanvas *canvas, SgDisc page);
