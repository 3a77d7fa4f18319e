/* The font, colour, alignment and wrapping of a text. */
#pragma once

#include "viz/palette.h"

#include <stdbool.h>

typedef enum { SG_LEFT, SG_CENTER, SG_RIGHT } SgAlign;

typedef struct {
    double size;
    SgColor color;
    bool bold;
    SgAlign align;   /* Relative to the x at which it is drawn. */
    double width;    /* Wider text ends in an ellipsis; 0 is no limit. */
    int lines;       /* How many lines it may wrap to before that; 0 is one. */
    bool is_path;    /* Always left to right; a single word is cut in the middle. */
    bool has_breaks; /* A newline starts a paragraph, and `lines` counts for each. */
    bool has_halo;   /* A white outline around the letters, for a busy background. */
} SgTextStyle;

#define SG_HALO_WIDTH 0.4 /* Of the size. */

enum { SG_ANY_LINES = 40 };
