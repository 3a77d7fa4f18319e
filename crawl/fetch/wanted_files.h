/* The files other than pages whose bodies a crawl needs. */
#pragma once

#include "crawl/response.h"
#include "page/documents/format.h"

typedef enum { SG_NO_FILES, SG_FEEDS, SG_DOCUMENTS_AND_FEEDS } SgWantedFiles;

/* By the headers alone. */
bool sg_may_want_file(SgWantedFiles wanted, const SgResponse *response);

/* By the first SG_SNIFFED_FILE_LENGTH bytes of its body. */
bool sg_wants_file(SgWantedFiles wanted, const SgResponse *response);
