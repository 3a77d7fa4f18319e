/* The audit: what is wrong with a site, as findings of named checks. */
#pragma once

#include "restructure/audit/findings.h"

/* Why the check cannot run on this site, or NULL if it can. The site's URLs must be loaded. */
const char *sg_check_obstacle(SgCheckId check, const SgSite *site);

/* Runs the `chosen` checks, except those with a reason to be skipped. The result borrows from the
 * site. */
SgFindings *sg_audit_run(const SgAuditInput *input, const bool chosen[SG_CHECK_COUNT],
                         GError **error);
