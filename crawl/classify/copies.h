/* Copies: URLs that show the content of another page. */
#pragma once

#include "crawl/classify/evidence.h"

typedef struct {
    SgVerdict verdict; /* SG_VERDICT_NONE if it is no copy. */
    uint32_t original;
    const char *reason;
} SgCopy;

/* Whether a page has what a copy needs: another URL as canonical, a query, or a word for print. */
bool sg_may_be_copy(SgEvidence *evidence, uint32_t url, unsigned signs);

SgCopy sg_judge_copy(SgEvidence *evidence, uint32_t url);
