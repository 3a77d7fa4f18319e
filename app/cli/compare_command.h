/* What `diff` and `whatif` share: their options, and how they show a comparison. */
#pragma once

#include "api/migration/comparison_table.h"
#include "api/migration/redirect_map.h"
#include "app/cli/command.h"
#include "app/cli/tables.h"

typedef struct {
    SgComparisonTableOptions table;
    uint32_t fail_on; /* A bit for each SgChangeKind, and one more for the plan. */
    char *plan;       /* That of `diff --plan`. */
    char *redirect_map;
    SgRedirectMapOptions redirects;
} SgCompareOptions;

extern const SgOptionGroup sg_compare_command_group;

/* The SgOptionBindings of an SgCompareOptions at `offset`. */
// clang-format off
#define SG_COMPARE_GROUPS(offset)                                                                  \
    {&sg_comparison_table_group, (offset) + offsetof(SgCompareOptions, table)},                    \
    {&sg_compare_command_group, offset},                                                           \
    {&sg_redirect_map_group, (offset) + offsetof(SgCompareOptions, redirects)}
// clang-format on

/* Refuses options that do not go together, before any work is done. */
bool sg_compare_options_check(SgCompareOptions *options, GError **error);

/* Prints the table that was asked for, followed by the summary and the figures if `in_full`; or the
 * check of the plan. Then writes the redirect map. */
SgExitStatus sg_comparison_show(const SgComparison *comparison, const SgCompareOptions *options,
                                const SgTableOptions *table, bool in_full, GError **error);
