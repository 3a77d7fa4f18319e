/* Undoes the compression of bodies. libcurl could, but it passes a truncated body as whole, and
 * would do all the work on the one thread that serves the network. */
#pragma once

#include "crawl/response.h"

#define SG_ACCEPT_ENCODING "gzip, deflate, br, zstd"

/* Decodes the body as its Content-Encoding says. One that is damaged, or would exceed `limit`
 * bytes, makes the response unusable. */
void sg_response_decompress(SgResponse *response, size_t limit);

/* The same for a body that is itself a gzip file, whatever its name and headers say. */
void sg_response_gunzip(SgResponse *response, size_t limit);

void sg_response_fail_as_too_large(SgResponse *response, size_t limit);
bool sg_response_is_too_large(const SgResponse *response);
