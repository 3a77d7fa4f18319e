/* The list of the sites in the served folder. A store is read once, and again when it changes. */
#pragma once

#include "graph/table.h"

typedef struct SgCatalog SgCatalog;

/* It borrows `root`. */
SgCatalog *sg_catalog_new(const char *root);
void sg_catalog_free(SgCatalog *catalog);

/* A new table with a row for each store, or only for `store` unless that is NULL:
 *
 *   store, address, time, bytes, pages, orphans
 *   source       crawl, discovery, import or watch
 *   limit        what kept the crawl from a part of the site; null if nothing did
 *   failure      why the store cannot be read; null if it can
 *   site         the same for all crawls of one site
 *   is_latest    whether it is the newest of those
 *   crawls       for the newest, how many there are */
SgTable *sg_catalog_table(SgCatalog *catalog, const char *store);
