/* A page's text as the history keeps it, and the matches in it. */
#pragma once

#include "app/monitor/page_snapshot.h"

/* Sets `text` and `found` of each page whose state is SG_STATE_CHANGED. A pattern whose regular
 * expression exceeds its limits joins the page's `failed_patterns`, with `warning` set. Fails if
 * the sources are damaged. */
bool sg_snapshot_read(SgPageSnapshot *snapshot, SgSite *site, unsigned threads, GError **warning,
                      GError **error);

typedef struct {
    const char *text;
    int64_t digest; /* By sg_text_rules_digest. */
    uint32_t document_page;
} SgPassage;

typedef struct {
    char *title;   /* Perhaps empty. It owns the texts of the items. */
    GArray *items; /* Of SgPassage: the title and the segments, except those wholly ignored. */
} SgPassages;

/* `packed` may be NULL for none. */
SgPassages sg_passages_unpack(GBytes *packed, const SgTextRules *rules);
/* Sets their `document_page` from the `segments` of the page just read, which may be NULL. */
void sg_passages_number(SgPassages *passages, const GArray *segments);
void sg_passages_clear(SgPassages *passages);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgPassages, sg_passages_clear)
