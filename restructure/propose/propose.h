/* Proposes a structure for a site, as steps of a plan. docs/proposals.md gives the rules. */
#pragma once

#include "restructure/propose/input.h"

/* A new table with a row for each step, in the order of the plan: `title`, `text`, `why`, `gain`
 * and `optional`. `text` has the step's lines, each ending in a newline. Those of an optional step,
 * which only the owner can decide on, all begin with "# ". Any choice of steps makes a valid plan.
 *
 * `content_pages`, unless NULL, receives for each page whether it is eligible and no list. */
SgTable *sg_propose(const SgProposalInput *input, bool *content_pages);
