/* The audit's tables, as the report shows them to a client. */
#pragma once

#include "api/audit/auditing.h"

/* A new table: that of sg_findings_summary, with `why`. */
SgTable *sg_report_checks_table(const SgFindings *findings);

/* A new table: that of sg_findings_table. In the first findings of each check, which are all that
 * the report shows, `detail` gives a line to each of the first few pages that it names. */
SgTable *sg_report_findings_table(const SgFindings *findings);
