/* Points and displacements in the plane. */
#pragma once

#include <math.h>

typedef struct {
    float x;
    float y;
} SgVec;

static inline SgVec sg_vec_add(SgVec a, SgVec b) {
    return (SgVec){a.x + b.x, a.y + b.y};
}

static inline SgVec sg_vec_subtract(SgVec a, SgVec b) {
    return (SgVec){a.x - b.x, a.y - b.y};
}

static inline SgVec sg_vec_scale(SgVec a, float factor) {
    return (SgVec){a.x * factor, a.y * factor};
}

static inline float sg_vec_length_squared(SgVec a) {
    return a.x * a.x + a.y * a.y;
}

static inline float sg_vec_length(SgVec a) {
    return sqrtf(sg_vec_length_squared(a));
}

static inline float sg_vec_distance(SgVec a, SgVec b) {
    return sg_vec_length(sg_vec_subtract(a, b));
}

static inline SgVec sg_vec_clamp_length(SgVec a, float max_length) {
    float length = sg_vec_length(a);
    return length > max_length ? sg_vec_scale(a, max_length / length) : a;
}

static inline SgVec sg_vec_polar(double radius, double angle) {
    return (SgVec){(float)(radius * cos(angle)), (float)(radius * sin(angle))};
}
