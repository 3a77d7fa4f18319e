/* Plain shapes on a canvas. */
#pragma once

#include "viz/canvas.h"

/* These add a shape to the path. */
void sg_trace_line(SgCanvas *canvas, SgPoint from, SgPoint to);
void sg_trace_disc(SgCanvas *canvas, SgDisc disc);
void sg_trace_rounded_box(SgCanvas *canvas, SgBox box, double radius);
void sg_trace_arrowhead(SgCanvas *canvas, SgPoint from, SgPoint tip, double length);

/* These paint the path and clear it. */
void sg_fill(SgCanvas *canvas, SgColor color, double opacity);
void sg_stroke(SgCanvas *canvas, double width, SgColor color, double opacity);

void sg_fill_box(SgCanvas *canvas, SgBox box, SgColor color);
void sg_fill_disc(SgCanvas *canvas, SgDisc disc, SgColor color);
void sg_draw_rule(SgCanvas *canvas, double x, double y, double width, SgColor color);
