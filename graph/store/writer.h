/* Writes a site as an HDF5 store. */
#pragma once

#include "base/output.h"
#include "graph/site.h"
#include "graph/table.h"

/* Writes and commits a store. */
bool sg_store_save(SgSite *site, const char *path, unsigned threads, GError **error);

/* Fills `output`, which the caller then commits. Unless NULL, `matches` goes under /matches. */
bool sg_store_write(SgSite *site, const SgTable *matches, SgOutput *output, unsigned threads,
                    GError **error);
