/* Reads a site from an HDF5 store, trusting nothing in it. */
#pragma once

#include "graph/site.h"

/* Whether the file at `path` begins as HDF5 files do. */
bool sg_is_hdf5_file(const char *path);

/* Reads the attributes and the graph. The rest waits for sg_site_urls and sg_site_links. */
SgSite *sg_store_open(const char *path, unsigned threads, GError **error);

/* Frees `site->links->items`, the largest part of a site, if the store is still open to read them
 * again. Nothing may touch the links until sg_store_reload_links. */
void sg_store_unload_links(SgSite *site);
bool sg_store_reload_links(SgSite *site, GError **error);
