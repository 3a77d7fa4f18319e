/* The picture of the site tree: the start page on top, and its branches in columns below it. */
#pragma once

#include "viz/map/outline.h"

/* Where a row of the outline goes. */
typedef struct {
    uint32_t column;
    double y;
} SgTreePlace;

typedef struct {
    const SgScene *scene;
    SgOutline *outline;
    double text_size;
    uint32_t columns;
    double width, height; /* What it takes of its room. */
    SgTreePlace *places;  /* By row. */
} SgTreePlot;

/* Unfolds as much of the tree as fits. A small tree gets text of up to `max_text_size`. */
SgTreePlot *sg_tree_plot_new(const SgScene *scene, double width, double max_height,
                             double text_size, double max_text_size);
void sg_tree_plot_free(SgTreePlot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgTreePlot, sg_tree_plot_free)

void sg_draw_tree_plot(SgCanvas *canvas, const SgTreePlot *plot, SgPoint corner);

/* What the picture shows, in a sentence or two. */
extern const char sg_tree_caption[];
