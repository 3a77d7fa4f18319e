/* Merges stores into one, and measures how well the workers of a parallel crawl divided it. */
#pragma once

#include "crawl/parallel/merge.h"
#include "graph/table.h"

/* Writes `output`, and returns one new row: stores, pages, downloads, overlap, coverage,
 * communication, complete and incomplete_reason. `reference` is a store or NULL. */
SgTable *sg_merge_stores(char **stores, const char *output, const char *reference,
                         const SgMergeOptions *options, GError **error);
