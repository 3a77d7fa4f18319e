/* The table of `sitegraph match`, and its options. */
#pragma once

#include "api/search/matches.h"
#include "api/search/text_options.h"

typedef struct {
    SgTextOptions text;
    bool summary;
    bool no_expired;
} SgMatchTableOptions;

/* `summary` and `no-expired`. The groups for `text` are in text_options.h. */
extern const SgOptionGroup sg_match_table_group;

/* Reads the patterns that the options name. It is an error if they name none. */
SgPatterns *sg_match_table_patterns(const SgMatchTableOptions *options, GError **error);

/* sg_matches_table or sg_matches_summary, as the options choose. It may drop matches, and add a
 * warning. */
SgTable *sg_match_table(SgMatches *matches, const SgMatchTableOptions *options, bool marked);

/* A new list for that table, or NULL for all. */
GStrv sg_default_match_columns(const SgTable *table, const SgMatchTableOptions *options);
