/* Puts a verdict on a URL into effect: on its record, on the samples of its shape, and as steps for
 * the crawl. classifier.c decides when each URL is judged. */
#pragma once

#include "crawl/classify/step.h"
#include "crawl/classify/tools.h"

typedef struct {
    SgEvidence *evidence;
    const GArray *roots;
    bool is_shard;

    GArray *steps; /* Of SgStep. */
    unsigned steps_taken;
    GArray *routed_pages; /* URL numbers of the pages that may yet prove to be aliases. */
    GArray *views;        /* Those of the copies and tools that were fetched. */
    bool may_have_gateways;
    uint32_t left_out; /* Of the URLs that answered with HTML. */
} SgVerdicts;

static inline GArray *sg_url_numbers_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(uint32_t));
}

static inline uint32_t sg_url_number_at(const GArray *numbers, unsigned index) {
    return g_array_index(numbers, uint32_t, index);
}

/* Borrows `evidence` and `roots`. */
SgVerdicts *sg_verdicts_new(SgEvidence *evidence, const GArray *roots, bool is_shard);
void sg_verdicts_free(SgVerdicts *verdicts);

void sg_verdicts_add_step(SgVerdicts *verdicts, SgStep step);
bool sg_verdicts_next_step(SgVerdicts *verdicts, SgStep *step);

/* Sorts URL numbers by their addresses, so that timing does not decide their order. */
void sg_verdicts_sort(const SgVerdicts *verdicts, GArray *urls);

/* Asks for each of them, in that order. */
void sg_verdicts_fetch(SgVerdicts *verdicts, GArray *urls);

bool sg_verdicts_is_start_page(const SgVerdicts *verdicts, uint32_t url);

/* This may release the URLs that waited for it as a sample. */
void sg_verdicts_set(SgVerdicts *verdicts, uint32_t url, SgVerdict verdict);

/* Both leave a URL what its response made it. The second is for a page whose family is at hand. */
void sg_verdicts_accept(SgVerdicts *verdicts, uint32_t url);
void sg_verdicts_accept_page(SgVerdicts *verdicts, uint32_t url, const char *family_name);

/* Changes only its record. `reason` must outlive that. */
void sg_verdicts_leave_out(SgVerdicts *verdicts, uint32_t url, SgUrlKind kind, const char *reason);

/* Each leaves the URL out if it proves to be one, and returns whether it did. */
bool sg_verdicts_judge_copy(SgVerdicts *verdicts, uint32_t url);
bool sg_verdicts_judge_tool(SgVerdicts *verdicts, uint32_t url,
                            SgTool (*judge)(SgEvidence *evidence, uint32_t url));
