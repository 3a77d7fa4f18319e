/* What the checks of a plan's edits share. Each edit is held against the end of the plan, so one
 * that a later step takes back gets no verdict. Pages have the numbers of the plan's editor. */
#pragma once

#include "api/migration/plan/run.h"
#include "restructure/diff/pairing.h"

typedef enum {
    SG_VERDICT_DONE,
    SG_VERDICT_MISSING, /* It is as it was before the plan. */
    SG_VERDICT_DIFFERENT,
    SG_VERDICT_NOT_CRAWLED,
    SG_VERDICT_HELD, /* It is as planned, but was so before, and is no sign of any work. */
    SG_VERDICT_COUNT,
} SgVerdict;

typedef struct {
    const SgPairing *pairing;
    const SgPlanRun *run; /* After its last step. */
    uint32_t *built;      /* For each page of the plan: that of the new version, or SG_NONE. */
    size_t
        unrequested_urls; /* Old addresses that should redirect, of which the crawl says nothing. */

    /* The step that is being checked. */
    const SgStep *step;
    size_t verdicts[SG_VERDICT_COUNT];
    GPtrArray *differences; /* A sentence for each verdict that is neither done nor held. */
} SgInspection;

/* Borrows both. */
void sg_inspection_init(SgInspection *inspection, const SgPairing *pairing, const SgPlanRun *run);
void sg_inspection_clear(SgInspection *inspection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgInspection, sg_inspection_clear)

static inline void sg_inspection_pass(SgInspection *inspection, SgVerdict verdict) {
    inspection->verdicts[verdict]++;
}

void sg_inspection_fault(SgInspection *inspection, SgVerdict verdict, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* For a page that has no built one: `verdict`, unless the crawl may have passed it by. */
void sg_inspection_miss(SgInspection *inspection, uint32_t page, SgVerdict verdict);

/* A new string: the path that the plan gives to a URL. */
char *sg_planned_path(const SgInspection *inspection, uint32_t url);

/* The page of the new version at the path that the plan gives to `page`, or SG_NONE. */
uint32_t sg_page_at_planned_path(const SgInspection *inspection, uint32_t page);

/* Whether `text` has `planned` in it, in any letter case: a theme adds the site's name to a title.
 */
bool sg_text_has_words(const char *text, const char *planned);
