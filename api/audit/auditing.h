/* The audit of a site and the links to suggest for it, as tables. Both examine the whole page
 * graph, whatever view the analysis has, but report only on the pages that its filter keeps. All
 * results borrow from its site. */
#pragma once

#include "api/outputs/outputs.h"
#include "restructure/audit/audit.h"

/* Zero is the default of each. */
typedef struct {
    char **checks; /* The names of those to run; NULL for all. */
    char **skip;
    uint32_t depth_limit;
} SgAuditOptions;

/* It adds the columns that it needs to the analysis. */
SgFindings *sg_audit(SgAnalysis *analysis, const SgAuditOptions *options, GError **error);

/* With weights, the findings, the summary and the priorities end in a column `weight`. */

/* Rows of check, severity, url, detail, pages and advice, the worst first. It borrows its texts. */
SgTable *sg_findings_table(const SgFindings *findings);

/* Rows of check, severity, url, page, note and written: one for each page that a finding counts. */
SgTable *sg_findings_expanded(const SgFindings *findings);

/* Rows of check, severity, findings, pages, advice and skipped: one for each chosen check. One that
 * could not run has null counts, and the reason in `skipped`. */
SgTable *sg_findings_summary(const SgFindings *findings);

enum { SG_PRIORITY_COUNT = 7 }; /* The most priorities that the user is shown. */

/* Rows of check, severity, findings, pages, url and sentence: up to `count` things to fix first, no
 * two of the same check. `url` is the worst case, and `sentence` describes the problem for a
 * non-technical reader. */
SgTable *sg_findings_priorities(const SgFindings *findings, size_t count);

enum { SG_DEFAULT_SUGGESTION_COUNT = 10 };

/* Rows of source, target, anchor, gain, pages, old_depth, new_depth, average_depth and relation:
 * up to `count` new links, in the order in which to add them (see restructure/suggest/suggest.h).
 */
SgTable *sg_suggestions_table(SgAnalysis *analysis, uint32_t count, GError **error);
