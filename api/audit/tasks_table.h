/* The findings of an audit as a developer's list of work. */
#pragma once

#include "restructure/audit/findings.h"

/* A new table of priority, severity, page, what_to_change, to_what, why, pages, check and, if the
 * findings have weights, weight. A finding has a row for each page to edit, but only one if they
 * are so many that a template must hold the fault. Findings are added until `max_rows` is reached;
 * `priority` is the finding's number. */
SgTable *sg_tasks_table(const SgFindings *findings, size_t max_rows);
