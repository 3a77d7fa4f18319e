/* Tools: the views that a site's software adds to its pages, such as log-in, history and search. */
#pragma once

#include "crawl/classify/evidence.h"

typedef struct {
    SgVerdict verdict; /* SG_VERDICT_NONE if it is no tool. */
    const char *reason;
} SgTool;

/* Whether a page that has just been fetched might be one, so that its links had better wait. */
bool sg_may_be_tool(SgEvidence *evidence, uint32_t url, unsigned url_signs, const char *family);

/* By what the site says of it, whatever its text. */
SgTool sg_judge_declared_tool(SgEvidence *evidence, uint32_t url);

/* By weaker signs and the lack of text of its own; or, whatever it answered, by its family. */
SgTool sg_judge_likely_tool(SgEvidence *evidence, uint32_t url);

/* Makes its namespace or folder one of tools, if that is not merely the page's that it shows. */
void sg_note_tool(SgEvidence *evidence, uint32_t url);

bool sg_is_tool_namespace(SgEvidence *evidence, const char *family);
