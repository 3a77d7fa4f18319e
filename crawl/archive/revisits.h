/* Revisit records. Their originals may come later or in another file, so they wait for the end. */
#pragma once

#include "crawl/archive/captures.h"
#include "crawl/archive/record.h"

typedef struct SgRevisits SgRevisits;

/* Borrows `captures`, an array of SgCapture, whose bytes are in the journal at `journal_fd`. */
SgRevisits *sg_revisits_new(const GArray *captures, int journal_fd);
void sg_revisits_free(SgRevisits *revisits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgRevisits, sg_revisits_free)

/* Notes that the last of the captures is that of `record`, for revisits to refer to. */
void sg_revisits_add_original(SgRevisits *revisits, const SgRecord *record);

/* Takes over `record`. Of several revisits of a URL, the latest is kept. */
void sg_revisits_add(SgRevisits *revisits, SgRecord *record);

/* Hands over the next revisit as a response with the source of its original. NULL at the end. */
SgRecord *sg_revisits_take(SgRevisits *revisits);

/* How many pages are missing because the original of their revisit was not found. */
uint32_t sg_revisits_lost(const SgRevisits *revisits);
