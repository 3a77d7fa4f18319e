/* The pages that findings affect: exactly those that their column `pages` counts. */
#pragma once

#include "graph/table.h"
#include "restructure/audit/findings.h"

/* A new table of url, title, cause and note, with each page once. `cause` is the URL of its first
 * finding. It covers all findings of `check` or, unless `number` is SG_NONE, only the one at that
 * place among all findings. */
SgTable *sg_affected_pages(const SgFindings *findings, SgCheckId check, uint32_t number);

/* Whether the finding at `number` is about `url` or affects it. */
bool sg_finding_concerns(const SgFindings *findings, size_t number, uint32_t url);
