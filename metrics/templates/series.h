/* Previous and next links. */
#pragma once

#include "metrics/templates/link_sequence.h"

/* Looks at the first and last of each page's links that other rules have left unmarked. */
void sg_mark_series(SgLinkSequence *sequence);
