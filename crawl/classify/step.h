/* What the classifier asks of the crawl. */
#pragma once

#include <stdint.h>

typedef enum {
    SG_STEP_JUDGED, /* The record of `url` has its kind. If it is a page, follow its links. */
    SG_STEP_FETCH,  /* Fetch `url`, which `source` names. */
    SG_STEP_FOLLOW, /* Follow `link`, which stands on a copy or a tool. */
} SgStepKind;

typedef struct {
    SgStepKind kind;
    uint32_t url;
    uint32_t source;
    uint32_t link; /* Its number among the builder's. */
} SgStep;
