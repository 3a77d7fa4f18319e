/* How a text is set. */
#pragma once

#include "viz/palette.h"

#include <stdbool.h>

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
