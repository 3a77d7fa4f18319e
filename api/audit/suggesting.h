/* The table of `sitegraph suggest`, and its options. Results borrow from the analysis's site. */
#pragma once

#include "api/audit/auditing.h"

enum { SG_DEFAULT_TOPIC_SUGGESTION_COUNT = 50 };

/* Rows of source, target, anchor, passage, score and reason, and with weights the target's
 * `weight`: the safest links that an editor would add, the best first. It has no rows for a site
 * without text, such as an imported graph. So that a report stays quick, only the main pages of a
 * large site are read; `pages_read` gets their number, or 0 for all. */
SgTable *sg_main_topic_suggestions(SgAnalysis *analysis, uint32_t *pages_read, GError **error);

typedef enum { SG_SUGGEST_BY_DEFAULT = -1, SG_SUGGEST_BY_DEPTH, SG_SUGGEST_BY_TOPIC } SgSuggestBy;

typedef struct {
    int by;   /* An SgSuggestBy. The default is by depth, or by topic with `to`. */
    char *to; /* The one page to find links to, as the user typed it; or NULL. */
} SgSuggestOptions;

extern const SgOptionGroup sg_suggest_group;

bool sg_suggests_by_topic(const SgSuggestOptions *options);

/* Either kind, as the command asks for it. `limit` is that of an SgTableOptions. The site was
 * opened from `store`. */
SgTable *sg_suggest(SgAnalysis *analysis, const char *store, const SgSuggestOptions *options,
                    uint32_t limit, GError **error);
