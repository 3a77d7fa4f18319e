/* Judges the suspect URLs together, once the crawl has run out of others. */
#pragma once

#include "crawl/classify/verdicts.h"

/* What a URL that seems to be a page may stay pending for. */
typedef enum { SG_WAIT_FOR_NOTHING, SG_WAIT_FOR_A_PEER, SG_WAIT_FOR_A_PEER_OR_NAMESPACE } SgWaiting;

/* Leaves in `pending`, which has URL numbers, those that still wait. */
void sg_judge_pending(SgVerdicts *verdicts, GArray *pending, SgWaiting waiting);
