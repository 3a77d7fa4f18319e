/* A short list of what matters most, for the first page: a badge and a sentence each. */
#pragma once

#include "viz/report/flow.h"

typedef struct SgTopFindings SgTopFindings;

SgTopFindings *sg_top_findings_new(SgFlow *flow, const char *title);
void sg_top_findings_free(SgTopFindings *top_findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgTopFindings, sg_top_findings_free)

/* A click on the sentence opens `url`, which is borrowed and may be NULL. */
void sg_top_findings_add(SgTopFindings *top_findings, const char *badge, SgColor color,
                         const char *sentence, const char *url);

/* Known before it is drawn, so that a map above it can take the rest of the page. */
double sg_top_findings_height(const SgTopFindings *top_findings);

/* Drops the last items until it is at most so high. */
void sg_top_findings_shorten(SgTopFindings *top_findings, double max_height);

void sg_top_findings_draw(const SgTopFindings *top_findings);
