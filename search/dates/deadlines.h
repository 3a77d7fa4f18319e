/* The deadlines of a page: the dates that its text calls a closing date, or the like. */
#pragma once

#include "page/text.h"
#include "search/dates/dates.h"

/* Holds the deadlines of the last text read. Each thread needs its own. */
typedef struct SgDeadlines SgDeadlines;

SgDeadlines *sg_deadlines_new(void);
void sg_deadlines_free(SgDeadlines *deadlines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgDeadlines, sg_deadlines_free)

void sg_deadlines_read(SgDeadlines *deadlines, const char *url, const SgText *text);

/* The latest deadline outside the page's menus, or 0. One for offers outranks any other. */
SgDate sg_deadline_of_page(const SgDeadlines *deadlines);

/* The deadline that goes with the segment at `start` in SgText.content, or 0: its own, or else the
 * only one of the page, or else one that directly follows it, as in a list of notices. */
SgDate sg_deadline_of_segment(const SgDeadlines *deadlines, uint32_t start);

/* A deadline lasts to the end of its day. */
static inline bool sg_is_expired(SgDate deadline, SgDate today) {
    return deadline && deadline < today;
}
