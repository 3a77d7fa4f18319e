/* Archives and graph files, recognised by their content and read into one site. */
#pragma once

#include "graph/readers/import_options.h"
#include "graph/site.h"

/* The site of the NULL-terminated `files`, for the caller to store at `store`. */
SgSite *sg_import(const SgImportOptions *options, char **files, const char *store, GError **error);
