/* The audit: what is wrong with a site, as findings of named checks. */
#pragma once

#include "restructure/audit/findings.h"

/* Why the site does not allow this check, or NULL if it does. Its URLs must be loaded. */
const char *sg_check_obstacle(SgCheckId check, const SgSite *site);

/* Runs the checks that are `chosen` and meet no obstacle. The result borrows from the site. */
SgFindings *sg_audit_run(const SgAuditInput *input, const bool chosen[SG_CHECK_COUNT],
                         GError **error);
