/* Tools: the views that a site's software adds to its pages, such as log-in, history and search. */
#pragma once

#include "crawl/classify/evidence.h"

typedef struct {
    SgVerdict verdict; /* SG_VERDICT_NONE if it is no tool. */
    const char *reason;
} SgTool;

/* Whether a page that has just been fetched may be a tool, so that its links must wait. */
bool sg_may_be_tool(SgEvidence *evidence, uint32_t url, unsigned url_signs, const char *family);

/* Judges by what the site declares (noindex, a log-in form), whatever the text. */
SgTool sg_judge_declared_tool(SgEvidence *evidence, uint32_t url);

/* Judges by weaker signs together with a lack of own text, or by a namespace of tools. */
SgTool sg_judge_likely_tool(SgEvidence *evidence, uint32_t url);

/* Notes that the tool's namespace or folder has tools, unless it only inherits that namespace or
 * folder from the page it is a view of. */
void sg_note_tool(SgEvidence *evidence, uint32_t url);

bool sg_is_tool_namespace(SgEvidence *evidence, const char *family);
