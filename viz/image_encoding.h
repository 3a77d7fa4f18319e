/* Encodes opaque cairo images as PNG or JPEG. cairo's own PNG writer and PDF compression would take
 * longer than all the drawing. */
#pragma once

#include <cairo.h>
#include <stdio.h>

void sg_write_png(cairo_surface_t *image, FILE *stream);

/* Attaches a JPEG encoding to the image, which PDF and SVG surfaces embed as it is. */
void sg_attach_jpeg(cairo_surface_t *image);
