/* The links of listings: pagers are template, and items are not. */
#pragma once

#include "metrics/roles/roles.h"
#include "metrics/templates/link_sequence.h"

/* Corrects what the other rules have marked. */
void sg_mark_listings(SgLinkSequence *sequence, const SgRoles *roles);
