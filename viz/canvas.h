/* A picture being drawn: a cairo context that ends up as PNG, PDF or SVG. */
#pragma once

#include "viz/geometry.h"
#include "viz/palette.h"

#include <pango/pangocairo.h>
#include <stdio.h>

typedef enum { SG_PICTURE_PNG, SG_PICTURE_PDF, SG_PICTURE_SVG } SgPictureFormat;

typedef struct {
    SgPictureFormat format;
    double width, height; /* In pixels for PNG, and else in points. */
    double zoom;          /* Pixels or points per drawing unit. */
    const char *title;
    const char *time; /* ISO 8601. It is a PDF's creation date, so output is reproducible. */
} SgCanvasOptions;

typedef struct {
    cairo_t *cairo;
    PangoContext *pango;
    SgPictureFormat format;
    double width, height; /* In units of drawing. */
    double zoom;
    FILE *stream;
    GString *svg_drawing, *svg_layer; /* NULL for other formats; see svg_layer.h. */
} SgCanvas;

/* A white canvas. Different threads may each draw on their own. */
SgCanvas *sg_canvas_new(const SgCanvasOptions *options, FILE *stream, GError **error);

/* Writes what is left to the stream. */
bool sg_canvas_finish(SgCanvas *canvas, GError **error);
void sg_canvas_free(SgCanvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgCanvas, sg_canvas_free)

void sg_set_color(SgCanvas *canvas, SgColor color, double opacity);

/* In a PDF or SVG, makes `box` clickable if `url` is an http(s) address. */
void sg_canvas_link(SgCanvas *canvas, SgBox box, const char *url);

/* In a PDF, adds a bookmark that leads to height `y` of a page; the first page is 1. */
void sg_canvas_bookmark(SgCanvas *canvas, const char *name, int page, double y);

/* A raster image, for what is too dense to draw as vector shapes. */
typedef struct {
    SgBox box;    /* What it covers of the canvas. */
    double scale; /* Pixels per drawing unit. */
    int width, height;
    uint32_t *pixels; /* Rows of `width` SgColor. */
} SgImage;

/* An unpainted image that covers `box`, at a resolution that suits the format. */
SgImage sg_canvas_begin_image(const SgCanvas *canvas, SgBox box);

/* Draws the image and frees it. */
void sg_canvas_end_image(SgCanvas *canvas, SgImage *image);
