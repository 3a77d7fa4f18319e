/* Text in any script, set by Pango. Any bytes are safe to pass, and none is read as markup. */
#pragma once

#include "viz/canvas.h"

typedef enum { SG_LEFT, SG_CENTER, SG_RIGHT } SgAlign;

typedef struct {
    double size;
    SgColor color;
    bool bold;
    SgAlign align; /* Which side of the text stands at the x that it is drawn at. */
    double width;  /* What is wider ends in an ellipsis; 0 is no limit. */
    int lines;     /* How many lines it may wrap to before that; 0 is one. */
    bool is_path;  /* It runs from left to right, and a single word is cut in its middle. */
    bool has_halo; /* A white edge round the letters, for a busy ground. */
} SgTextStyle;

#define SG_HALO_WIDTH 0.4 /* Of the size. */

enum { SG_ANY_LINES = 40 };

typedef struct {
    PangoLayout *layout;
    SgTextStyle style;
    double width, height;
} SgTypeset;

SgTypeset sg_typeset(SgCanvas *canvas, const char *text, SgTextStyle style);
void sg_typeset_clear(SgTypeset *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgTypeset, sg_typeset_clear)

/* `y` is the top of the first line. Returns the box that the text takes. */
SgBox sg_draw_typeset(SgCanvas *canvas, const SgTypeset *text, double x, double y);

/* Sets and draws in one step. */
SgBox sg_draw_text(SgCanvas *canvas, const char *text, double x, double y, SgTextStyle style);

/* The height of one line. */
static inline double sg_line_height(double size) {
    return 1.4 * size;
}
