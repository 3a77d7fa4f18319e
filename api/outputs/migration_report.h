/* The report of a migration, for a comparison that is already made. */
#pragma once

#include "api/migration/comparison.h"
#include "api/outputs/outputs.h"

bool sg_write_comparison_report(const SgComparison *comparison, const SgOutputOptions *options,
                                SgPictureFormat format, FILE *stream, GError **error);
