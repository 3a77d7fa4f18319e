/* Text in any script, laid out by Pango. Any bytes are safe to pass, and none is read as markup. */
#pragma once

#include "viz/canvas.h"
#include "viz/text_style.h"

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

/* Lays out and draws in one step. */
SgBox sg_draw_text(SgCanvas *canvas, const char *text, double x, double y, SgTextStyle style);

/* The height of one line. */
static inline double sg_line_height(double size) {
    return 1.4 * size;
}
