/* What a browser had to do with a page. */
#pragma once

#include <stdbool.h>

/* A store holds these numbers. */
typedef enum {
    SG_NOT_RENDERED,
    SG_RENDERED,
    SG_RENDERED_TEXT,    /* Scripts add most of its main text. */
    SG_RENDERING_FAILED, /* It stands as it was served. */
} SgRendering;

static inline bool sg_is_rendered(SgRendering rendering) {
    return rendering == SG_RENDERED || rendering == SG_RENDERED_TEXT;
}
