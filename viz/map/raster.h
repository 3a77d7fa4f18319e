/* Rasterises links and pages, for maps with too many to draw as vector shapes. The number of links
 * through a pixel sets its shade, so a bundle is darker than one link but never opaque. */
#pragma once

#include "viz/map/scene.h"

/* Beyond this many faint links, a uniform sample looks the same. */
enum { SG_MAX_FAINT_LINKS = 60000 };

typedef struct {
    bool links;
    const uint32_t *pages; /* To paint over the links, in this order. */
    size_t page_count;
} SgRasterContent;

/* Paints the whole box of the plot. */
void sg_draw_raster(SgCanvas *canvas, const SgPlot *plot, SgRasterContent content);
