/* What the colours, sizes and lines of a map mean. */
#pragma once

#include "viz/map/scene.h"
#include "viz/wording.h"

typedef struct {
    double width;
    unsigned columns;
    double text_size;
    unsigned max_swatches; /* The last of them then stands for all that are left. */
} SgLegendLayout;

double sg_legend_height(const SgScene *scene, SgLegendLayout shape);
void sg_draw_legend(SgCanvas *canvas, const SgScene *scene, SgLegendLayout shape, SgPoint corner);

/* In a new string. `style` may colour by another column than the scene's. */
char *sg_swatch_name(const SgScene *scene, const SgStyle *style, uint32_t swatch);

/* The values at the start, the middle and the end of a ramp. */
enum { SG_RAMP_TICKS = 3 };
SgShortText sg_ramp_tick(const SgStyle *style, unsigned tick);

/* A few sentences that say what is drawn, in a new string. `max_faint_links` is the number of faint
 * links that the picture can show. */
char *sg_map_caption(const SgScene *scene, uint32_t max_faint_links);
