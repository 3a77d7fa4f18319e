/* Writes a site as an HDF5 store. */
#pragma once

#include "graph/output.h"
#include "graph/site.h"
#include "graph/table.h"

/* Writes and commits a store. */
bool sg_store_save(SgSite *site, const char *path, GError **error);

/* Fills `output`, which the caller then commits. */
bool sg_store_write(SgSite *site, SgOutput *output, GError **error);

/* The same, with `matches` under /matches unless it is NULL. */
bool sg_store_write_with_matches(SgSite *site, const SgTable *matches, SgOutput *output,
                                 GError **error);
