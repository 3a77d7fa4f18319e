/* Points, boxes and discs. On a canvas, y points down. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* In radians. Points placed at its multiples never line up. */
#define SG_GOLDEN_ANGLE 2.399963229728653

typedef struct {
    double x, y;
} SgPoint;

typedef struct {
    double x, y, width, height;
} SgBox;

typedef struct {
    double x, y, radius;
} SgDisc;

static inline double sg_length(double dx, double dy) {
    return sqrt(dx * dx + dy * dy);
}

static inline SgBox sg_box_grown(SgBox box, double margin) {
    return (SgBox){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

static inline SgBox sg_box_around(SgDisc disc) {
    return sg_box_grown((SgBox){disc.x, disc.y, 0, 0}, disc.radius);
}

static inline SgBox sg_box_union(SgBox a, SgBox b) {
    double x = fmin(a.x, b.x);
    double y = fmin(a.y, b.y);
    return (SgBox){x, y, fmax(a.x + a.width, b.x + b.width) - x,
                   fmax(a.y + a.height, b.y + b.height) - y};
}

static inline bool sg_boxes_overlap(SgBox a, SgBox b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static inline bool sg_box_contains(SgBox outer, SgBox inner) {
    return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
           inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}
