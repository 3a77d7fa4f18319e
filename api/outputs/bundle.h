/* The output folder of `analyze`: the store, the GEXF, the map, the report, the workbook and the
 * tables. */
#pragma once

#include "api/outputs/outputs.h"

#define SG_BUNDLE_STORE "site.h5"

/* Replaces all files or, if one cannot be written, none. Returns their new, NULL-terminated names.
 */
char **sg_bundle_write(SgAnalysis *analysis, const SgOutputOptions *options, const char *folder,
                       GError **error);

/* The name of each of those files, from 0; NULL after the last. */
const char *sg_bundle_file_name(size_t index);
