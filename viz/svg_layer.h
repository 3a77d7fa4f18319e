/* What cairo's SVG output lacks: real text elements, and links. They are collected in a layer on
 * top of its drawing. */
#pragma once

#include "viz/geometry.h"
#include "viz/text_style.h"

#include <pango/pango.h>
#include <stdio.h>

/* A line whose baseline starts at `at`. It keeps its `width` whatever font the viewer has. */
void sg_svg_add_line(GString *layer, PangoLayoutLine *line, const SgTextStyle *style, SgPoint at,
                     double width);

void sg_svg_add_link(GString *layer, SgBox box, const char *url);

/* Writes cairo's `drawing` with the layer in it. */
void sg_svg_write(const GString *drawing, const GString *layer, double zoom, FILE *stream);
