/* An import as the command line runs it: with a progress line and notices. */
#pragma once

#include "api/collect/importing.h"
#include "base/option.h"

/* For an SgImportOptions. */
extern const SgOptionGroup sg_import_group;

/* As sg_import. */
SgSite *sg_import_run(const SgImportOptions *settings, char **files, const char *store,
                      GError **error);
