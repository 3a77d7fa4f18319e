/* The answer for a resource, reduced to what the site keeps of it. That stands in notes among its
 * headers, so it is the same whether it comes from the network or from the journal. */
#pragma once

#include "crawl/response.h"
#include "graph/site_builder.h"

/* Reads the body, if there is one, and drops it. `secrets` are those of SgUrlRules. */
void sg_resource_answer_reduce(SgResponse *response, bool is_style, size_t max_body_size,
                               char *const *secrets);

/* A reduced copy of a successful answer with a style sheet or a script; NULL for any other. */
SgResponse *sg_resource_answer_of_code(const SgResponse *response, size_t max_body_size,
                                       char *const *secrets);

/* Whether it has been reduced. */
bool sg_response_is_resource(const SgResponse *response);

/* Its texts are kept by `builder`, and its URLs are not yet public ones. */
SgResource sg_resource_of_answer(const SgResponse *response, SgSiteBuilder *builder);
