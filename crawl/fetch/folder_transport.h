/* The transport that reads a folder of HTML. */
#pragma once

#include "crawl/fetch/folder.h"
#include "crawl/fetch/transport.h"

/* Borrows `folder`. */
SgTransport sg_folder_transport(const SgFolder *folder);
