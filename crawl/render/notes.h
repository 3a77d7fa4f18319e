/* What rendering has shown of a page, as notes among the headers of its response. So it is the same
 * whether the response comes from the browser or from the journal. */
#pragma once

#include "crawl/response.h"

/* `served` is the page before its scripts ran. */
void sg_note_rendered(SgResponse *response, const SgPage *served, SgRendering rendering);

bool sg_response_is_rendered(const SgResponse *response);

/* For a response that stands as it was served. `fault` may name options in backticks. */
void sg_note_rendering_fault(SgResponse *response, const char *fault);

/* That fault as a new string, or NULL. */
char *sg_rendering_fault(const SgResponse *response);

/* Gives the page of `response` what its notes say. */
void sg_apply_rendering_notes(SgResponse *response);
