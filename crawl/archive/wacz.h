/* WACZ: a zip file of WARC files, their indexes, and perhaps further WACZ files. */
#pragma once

#include "crawl/archive/archive.h"

/* Reads the archives in the zip file that `input` begins. Fails if it has none. */
bool sg_wacz_read(SgArchive *archive, SgInput *input, GError **error);
