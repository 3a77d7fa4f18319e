/* SIMD vectors of four floats, which every 64-bit processor supports. */
#pragma once

#include <math.h>

enum { SG_LANES = 4 };

typedef float SgFloat4 __attribute__((vector_size(SG_LANES * sizeof(float))));
typedef int SgMask4 __attribute__((vector_size(SG_LANES * sizeof(int))));

/* Zero in the lanes where the comparison that gave `mask` was false. */
static inline SgFloat4 sg_float4_where(SgMask4 mask, SgFloat4 lanes) {
    return (SgFloat4)(mask & (SgMask4)lanes);
}

static inline SgFloat4 sg_float4_sqrt(SgFloat4 lanes) {
    return (SgFloat4){sqrtf(lanes[0]), sqrtf(lanes[1]), sqrtf(lanes[2]), sqrtf(lanes[3])};
}

static inline float sg_float4_sum(SgFloat4 lanes) {
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}
