/* Draws the names of sections and the titles of the main pages, as space allows. */
#pragma once

#include "viz/map/label_placer.h"
#include "viz/map/scene.h"

typedef struct {
    SgCanvas *canvas;
    const SgPlot *plot;
    const uint32_t *order; /* All nodes, the largest last. */
    SgLabelPlacer *placer;
    GHashTable *names; /* The labels drawn so far, so that none is repeated. */
} SgLabeller;

/* No label will hide the start page or one of the largest few. */
SgLabeller sg_labeller_begin(SgCanvas *canvas, const SgPlot *plot, const uint32_t *order);
void sg_labeller_clear(SgLabeller *labeller);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgLabeller, sg_labeller_clear)

typedef struct {
    uint32_t section;
    SgDisc anchor;   /* Its bubble or, with a radius of 0, where most of its pages lie. */
    double emphasis; /* How many times larger than the label of a page. */
} SgSectionLabel;

/* A new array of those for the larger sections. `guides` are those of sg_plot_fit. */
GArray *sg_choose_section_labels(const SgPlot *plot, const GArray *guides);

void sg_label_sections(const SgLabeller *labeller, const GArray *guides);
void sg_label_pages(const SgLabeller *labeller);
