/* The table of `sitegraph diff` and `sitegraph whatif`, and its options. */
#pragma once

#include "api/migration/comparison.h"
#include "base/option.h"

/* Without either flag, the table has a row for each change. */
typedef struct {
    bool figures;
    bool summary;
} SgComparisonTableOptions;

extern const SgOptionGroup sg_comparison_table_group;

/* Fails on options that do not go together. `plan_to_check` is that of `diff`, or NULL. */
bool sg_comparison_table_check(const SgComparisonTableOptions *options, const char *plan_to_check,
                               GError **error);

/* A new table, which borrows from the comparison. */
SgTable *sg_comparison_table(const SgComparison *comparison,
                             const SgComparisonTableOptions *options, GError **error);

/* NULL-terminated, or NULL for all. */
const char *const *sg_default_comparison_columns(const SgComparison *comparison,
                                                 const SgComparisonTableOptions *options);

/* Appends the warnings on the new version's scope, and on pages that one crawl did not reach. */
void sg_add_comparison_warnings(const SgComparison *comparison, char ***warnings);
