/* Orders for qsort and bsearch. */
#pragma once

#include <stdint.h>

static inline int sg_compare_uint32(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}
