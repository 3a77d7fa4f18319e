/* What the report says of a site besides its figures: the audit, the links to add, and the matches.
 */
#pragma once

#include "api/audit/auditing.h"

/* Starts as zeros. The tables are those of SgReport. */
typedef struct {
    SgFindings *audit;
    SgTable *priorities;
    SgTable *checks;
    SgTable *findings;
    SgTable *suggestions;
    SgTable *left_out;
    SgTable *patterns;
    SgTable *matches;
} SgReview;

/* Computes the map, the figures, the suggestions and all that the audit will ask for, while the
 * pages are read on other threads. From then on nothing here changes the analysis. */
bool sg_review_prepare(SgReview *review, SgAnalysis *analysis, GError **error);

/* Runs the audit, and fills the remaining tables. */
bool sg_review_finish(SgReview *review, SgAnalysis *analysis, GError **error);

void sg_review_clear(SgReview *review);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgReview, sg_review_clear)

/* Writes the report of a finished review. `migration` may be NULL. */
bool sg_review_write(const SgReview *review, SgAnalysis *analysis, const SgMigration *migration,
                     const SgOutputOptions *options, SgPictureFormat format, FILE *stream,
                     GError **error);
