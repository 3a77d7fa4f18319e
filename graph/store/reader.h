/* Reads a site from an HDF5 store, trusting nothing in it. */
#pragma once

#include "graph/site.h"

/* Whether the file at `path` begins as HDF5 files do. */
bool sg_is_hdf5_file(const char *path);

/* Reads the attributes and the graph. The rest waits for sg_site_urls and sg_site_links. */
SgSite *sg_store_open(const char *path, unsigned threads, GError **error);
