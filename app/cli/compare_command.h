/* What `diff` and `whatif` share: their options, and how they show a comparison. */
#pragma once

#include "api/migration/comparison.h"
#include "app/cli/command.h"
#include "app/cli/tables.h"

typedef struct {
    bool figures;
    bool summary;
    uint32_t fail_on; /* A bit for each SgChangeKind. */
    char *redirect_map;
    int redirect_format; /* An SgRedirectFormat, or -1 to go by the file's name. */
    double min_confidence;
} SgCompareOptions;

extern const SgOptionGroup sg_compare_command_group;

/* Refuses options that do not go together, before any work is done. */
bool sg_compare_options_check(SgCompareOptions *options, GError **error);

/* Prints the table that was asked for, followed by the summary and the figures if `in_full`, and
 * writes the redirect map. */
SgExitStatus sg_comparison_show(const SgComparison *comparison, const SgCompareOptions *options,
                                const SgTableOptions *table, bool in_full, GError **error);
